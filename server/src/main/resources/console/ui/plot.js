// A chart over time, drawn by uPlot, that keeps to the width of its place.
import { h } from "../core/dom.js";
import { UNKNOWN, compact, count, timestamp } from "../core/format.js";
import uPlot from "../uplot/uPlot.esm.js";

// A canvas does not follow the theme, so these are tones that read on light and on dark.
export const COLOURS = [
  "#14a39a",
  "#e08a1e",
  "#5b7fe8",
  "#d9578c",
  "#7fa82c",
  "#a06ad8",
  "#3aa8d8",
  "#b0825a",
];
const INK = "#76888d";
const RULE = { stroke: "#76888d26", width: 1 };
const FONT = "11px Inter, system-ui, sans-serif";
const DAY = 86_400;

const LIVE_SCALES = {
  x: { range: (_, first, last) => [Math.min(first, last - 60), last] },
  y: { range: (_, __, highest) => [0, Math.max(4, highest * 1.1)] },
};

/**
 * Returns `{element, draw}`. `draw` takes times in seconds, then one array of values per series.
 *
 * `live` is for counts that keep coming: the axes start at zero, and span a minute at least.
 * `onZoom` gets the times between which the user dragged.
 */
export function plot({ label, series, height, signal, bars, live, onZoom }) {
  const element = h("div.plot", { role: "img", "aria-label": label });
  const options = {
    width: 0,
    height,
    padding: [12, 20, 0, 0],
    tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
    scales: live ? LIVE_SCALES : {},
    axes: [
      {
        stroke: INK,
        font: FONT,
        grid: { show: false },
        ticks: RULE,
        size: 36,
        space: 96,
        values: timeLabels,
      },
      {
        stroke: INK,
        font: FONT,
        grid: RULE,
        ticks: { show: false },
        size: axisWidth,
        values: valueLabels,
      },
    ],
    cursor: { y: false, drag: { x: Boolean(onZoom), setScale: false } },
    hooks: { setSelect: [(chart) => zoom(chart, onZoom)] },
    series: [
      {
        label: "UTC",
        value: (_, seconds) => (seconds === null ? UNKNOWN : timestamp(seconds * 1000)),
      },
      ...series.map((one, i) => styled(one, i, bars, series.length === 1)),
    ],
  };
  const chart = new uPlot(options, [[], ...series.map(() => [])], element);
  const resizing = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height }));
  resizing.observe(element);
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    chart.destroy();
  });
  return { element, draw: (...data) => chart.setData(data) };
}

function styled({ label, colour, filled }, index, bars, alone) {
  const stroke = colour ?? COLOURS[index];
  const common = { label, stroke, value: (_, value) => count(value) };
  return bars
    ? {
        ...common,
        fill: stroke,
        width: 0,
        points: { show: false },
        paths: uPlot.paths.bars({ size: [0.7, 18] }),
      }
    : { ...common, fill: alone || filled ? `${stroke}1f` : undefined, width: 1.75, spanGaps: true };
}

function timeLabels(_, ticks, __, ___, step) {
  return ticks.map((seconds) => {
    const [date, time] = timestamp(seconds * 1000).split(" ");
    if (step < 60) return time;
    return step < DAY && seconds % DAY !== 0 ? time.slice(0, 5) : date;
  });
}

// Short labels will do unless they round two ticks to the same text.
function valueLabels(_, ticks) {
  const short = ticks.map(compact);
  return new Set(short).size === short.length ? short : ticks.map(String);
}

const axisWidth = (_, labels) =>
  16 + 7 * Math.max(2, ...(labels ?? []).map(({ length }) => length));

function zoom(chart, onZoom) {
  const { left, width } = chart.select;
  if (width > 0) onZoom?.(chart.posToVal(left, "x"), chart.posToVal(left + width, "x"));
}
