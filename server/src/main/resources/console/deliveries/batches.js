// How many records a delivery's calls have carried lately.
import { h } from "../core/dom.js";
import { COLOURS, plot } from "../ui/plot.js";

const PERIOD_SECONDS = 5;
const WINDOW_SECONDS = 300;

/** Returns `{element, show}`. `show` takes the API's history, which leaves idle periods out. */
export function batchChart(name, signal) {
  const { element, draw } = plot({
    label: `Records per call of ${name}, over the last minutes`,
    series: [
      { label: "Largest batch", colour: `${COLOURS[0]}4d` },
      { label: "Mean batch", colour: COLOURS[0] },
    ],
    height: 160,
    bars: true,
    live: true,
    signal,
  });

  function show(history) {
    const periodAt = (millis) => Math.floor(millis / 1000 / PERIOD_SECONDS);
    const busy = new Map(history.map((period) => [periodAt(Date.parse(period.at)), period]));
    const length = WINDOW_SECONDS / PERIOD_SECONDS;
    const end = Math.max(periodAt(Date.now()), ...busy.keys()) + 1;
    const slots = Array.from({ length }, (_, i) => end - length + i + 1);
    const values = (of) => slots.map((slot) => (busy.has(slot) ? of(busy.get(slot)) : null));
    draw(
      slots.map((slot) => slot * PERIOD_SECONDS),
      values(({ largestBatch }) => largestBatch),
      values(({ sent, singleCalls, bulkCalls }) =>
        Math.round(sent / (singleCalls + bulkCalls || 1)),
      ),
    );
  }

  return { element: h("div", h("h3", "Records per call"), element), show };
}
