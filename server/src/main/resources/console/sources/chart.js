// Any number of a source over time, by group.
import { fill, h } from "../core/dom.js";
import { clip, count, plural, timestamp } from "../core/format.js";
import { approximate, asText } from "../core/json.js";
import { go, here } from "../core/urls.js";
import { card, table } from "../ui/layout.js";
import { COLOURS, plot } from "../ui/plot.js";
import { empty, later } from "../ui/states.js";
import { INGESTED, METRICS, chartForm, choices } from "./chart-form.js";
import { loadSeries } from "./series.js";
import { describe, sourceHead, surveyFields } from "./source.js";
import { queryFailure } from "./where.js";

export async function chartView({ params, query, signal }) {
  const [source, { fields }] = await Promise.all([
    describe(params.source, signal),
    surveyFields(params.source, signal),
  ]);
  const chosen = choices(source, fields, query);
  const { where, from, to, groupBy, interval } = chosen;
  const time = chosen.time === INGESTED ? null : chosen.time;
  const metric = chosen.metric === "count" ? "count" : `${chosen.metric}:${chosen.field}`;
  const question = { source: source.source, where, from, to, time };
  const drawn = loadSeries(question, time, { metric, groupBy, interval }, signal).then(
    (series) => chart(series, chosen, signal),
    (problem) => queryFailure(problem, where),
  );
  return [
    sourceHead(source, "Chart", query, signal),
    chartForm(source, fields, chosen),
    later(drawn),
  ];
}

function chart(series, chosen, signal) {
  if (series.times.length === 0) {
    return empty("Nothing to chart", "No record that matches has a time in the chosen field.");
  }
  const lines = series.lines
    .slice(0, COLOURS.length)
    .map(({ label, values }) => ({ label: clip(label, 40), values: values() }));
  const title = [
    METRICS[chosen.metric] ?? chosen.metric,
    chosen.metric !== "count" && `of ${chosen.field}`,
    chosen.groupBy && `by ${chosen.groupBy}`,
  ]
    .filter(Boolean)
    .join(" ");
  const iso = (seconds) => new Date(seconds * 1000).toISOString();
  const onZoom = (from, to) => go(here({ ...chosen, from: iso(from), to: iso(to) }));
  const { element, draw } = plot({ label: title, series: lines, height: 360, signal, onZoom });
  draw(series.times, ...lines.map(({ values }) => values.map(approximate)));
  const zoom =
    chosen.from || chosen.to
      ? h("a", { href: here({ ...chosen, from: null, to: null }) }, "Show all time")
      : h("span.muted", "Drag across the chart to zoom in");
  return card(
    title,
    zoom,
    element,
    h("p.muted", caption(series, lines.length)),
    asTable(series.times, lines),
  );
}

function caption({ records, times, interval, lines, skipped }, shown) {
  const [first, last] = [times[0], times.at(-1)].map((seconds) => timestamp(seconds * 1000));
  return [
    `${plural(records, "record")} from ${first} to ${last} UTC, a point every ${interval}.`,
    lines.length > shown && ` These are the ${shown} largest of ${count(lines.length)} groups.`,
    skipped > 0 && ` Skipped for their type: ${plural(skipped, "value")}.`,
  ];
}

// The exact figures, which also serve those who cannot see the chart.
function asTable(times, lines) {
  const columns = lines.map(({ label, values }) => ({
    title: label,
    look: "figure",
    cell: (i) => values[i] !== null && asText(values[i]),
  }));
  const time = { title: "Time (UTC)", cell: (i) => timestamp(times[i] * 1000) };
  const place = h("div");
  const ontoggle = () => fill(place, table([time, ...columns], [...times.keys()]));
  return h("details", { ontoggle }, h("summary", "Show as a table"), place);
}
