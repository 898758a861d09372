// Samples /api/status for as long as the console is open, and makes rates of its counts.
import { get } from "./api.js";
import { FATES, settled } from "./fates.js";
import { repeat } from "./time.js";

const EVERY_MS = 2000;
const KEPT_SAMPLES = 150;

/** The counts and the backlog are not read at one instant, so a single step would be jumpy. */
const STEPS_PER_RATE = 2;

const beats = new EventTarget();
const samples = [];
const pulse = { status: null, problem: null, rates: [] };

export function startPulse() {
  sample();
  repeat(EVERY_MS, null, sample);
}

/**
 * Calls `listener` with `{status, problem, rates}`, now and after each sample. Each of `rates` has
 * its time `at` in seconds, and records per second: `ingested`, `settled` and one for each fate.
 */
export function onPulse(listener, signal) {
  listener(pulse);
  beats.addEventListener("beat", () => listener(pulse), { signal });
}

async function sample() {
  try {
    pulse.status = await get("/api/status");
    pulse.problem = null;
    note(pulse.status);
  } catch (problem) {
    pulse.problem = problem;
  }
  beats.dispatchEvent(new Event("beat"));
}

function note({ counts, lag }) {
  const total = settled(counts);
  const now = { ...counts, at: Date.now() / 1000, settled: total, ingested: total + (lag ?? 0) };
  if (samples.length > 0) {
    const [then] = samples;
    const rate = (name) => [name, Math.max(0, now[name] - then[name]) / (now.at - then.at)];
    const rates = Object.fromEntries(["ingested", "settled", ...Object.keys(FATES)].map(rate));
    pulse.rates = [...pulse.rates, { at: now.at, ...rates }].slice(-KEPT_SAMPLES);
  }
  if (samples.push(now) > STEPS_PER_RATE) samples.shift();
}
