// The whole pipeline at a glance, or the first steps while it is empty.
import { fill, h, patch } from "../core/dom.js";
import { settled } from "../core/fates.js";
import { count, plural } from "../core/format.js";
import { onPulse } from "../core/pulse.js";
import { recentSources, sourceTable } from "../sources/sources.js";
import { card, pageHead } from "../ui/layout.js";
import { COLOURS, plot } from "../ui/plot.js";
import { live, loading, notice } from "../ui/states.js";
import { waysIn } from "../upload/upload.js";
import { flow } from "./flow.js";

const SHOWN_SOURCES = 6;

export function overviewView({ signal }) {
  const about = h("span", "\u00a0");
  const diagram = h("div.stack", loading());
  const below = h("div.stack");
  let wasEmpty = null;

  onPulse(({ status, rates }) => {
    if (!status) return;
    const total = settled(status.counts);
    const isEmpty = total === 0 && !status.lag;
    about.textContent = isEmpty
      ? "Weir is running, and waits for its first record."
      : `${plural(total, "message")} from ${plural(status.sources, "source")}, each with one fate.`;
    patch(diagram, flow(status, rates.at(-1)), status.lost > 0 && lost(status.lost));
    // First steps stay once shown, or the first record would take away the result of an upload.
    if (wasEmpty === null) fill(below, isEmpty ? waysIn(signal) : activity(signal));
    else if (wasEmpty && !isEmpty) below.prepend(activity(signal));
    wasEmpty = isEmpty;
  }, signal);

  return [pageHead({ title: "Overview", about }), diagram, below];
}

const lost = (messages) =>
  notice("bad", `Kafka dropped ${count(messages)} of its messages before Weir had read them.`);

function activity(signal) {
  const sources = live(5000, signal, async () =>
    sourceTable(await recentSources(SHOWN_SOURCES, signal), { brief: true }),
  );
  return h(
    "div.columns",
    card("Throughput", h("span.muted", "records per second"), throughput(signal)),
    card("Recently active", h("a", { href: "/sources" }, "All sources"), sources),
  );
}

function throughput(signal) {
  const { element, draw } = plot({
    label: "Records per second over the last minutes",
    series: [
      { label: "Ingested", colour: COLOURS[2] },
      { label: "Stored", colour: COLOURS[0], filled: true },
      { label: "Dead letters", colour: COLOURS[3] },
    ],
    height: 240,
    live: true,
    signal,
  });
  onPulse(({ rates }) => {
    const column = (name) => rates.map((rate) => Math.round(rate[name] * 10) / 10);
    draw(...["at", "ingested", "stored", "deadLettered"].map(column));
  }, signal);
  return element;
}
