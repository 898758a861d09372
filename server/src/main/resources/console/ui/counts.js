// The four counts, as figures and as one bar.
import { h, svg } from "../core/dom.js";
import { FATES, settled } from "../core/fates.js";
import { count } from "../core/format.js";
import { figures } from "./layout.js";

export const fateFigures = (counts) =>
  figures([
    ...Object.entries(FATES).map(([fate, label]) => [
      h(`span.fate.${fate}`, label),
      count(counts[fate]),
    ]),
    ["Since deleted", counts.deleted > 0 && count(counts.deleted)],
  ]);

export function fateBar(counts) {
  const total = settled(counts) || 1;
  let x = 0;
  const parts = Object.keys(FATES).map((fate) => {
    const width = (100 * counts[fate]) / total;
    x += width;
    return svg(`rect.${fate}`, { x: `${x - width}%`, width: `${width}%`, height: "100%" });
  });
  return svg("svg.fate-bar", { "aria-hidden": "true" }, parts);
}
