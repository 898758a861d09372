// Turns a question about a source into lines over time.
import { get } from "../core/api.js";
import { approximate, asText } from "../core/json.js";

const MOST_POINTS = 400;
const UNIT_SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800, mo: 2_629_800, y: 31_557_600 };

export const INTERVALS = "1s 5s 15s 1m 5m 15m 1h 3h 6h 1d 1w 1mo 1y".split(" ");

/**
 * Gives `{interval, times, lines, records, skipped}`, with the lines of the largest groups first.
 * `question` has the API's parameters, and `clock` is the payload field that they go by, if any.
 */
export async function loadSeries(question, clock, { metric, groupBy, interval }, signal) {
  interval ||= await fittingInterval(question, clock, signal);
  const asked = { ...question, metric: ["count", metric], groupBy, interval };
  const { rows, columns, skipped } = await get("/api/query/aggregate", asked, signal);
  const times = [...new Set(rows.map(secondsOf))];
  const records = (some) => some.reduce((sum, row) => sum + row.count, 0);

  const groups = Map.groupBy(rows, (row) => (groupBy ? JSON.stringify(row[columns[1]]) : ""));
  const line = (ofGroup) => {
    const values = new Map(ofGroup.map((row) => [secondsOf(row), row[columns.at(-1)]]));
    return {
      label: groupBy ? asText(ofGroup[0][columns[1]]) : columns.at(-1),
      values: () => times.map((time) => values.get(time) ?? null),
      records: records(ofGroup),
    };
  };
  const lines = [...groups.values()].map(line).sort((a, b) => b.records - a.records);
  return { interval, times, lines, records: records(rows), skipped };
}

const secondsOf = (row) => Date.parse(row.time) / 1000;

async function fittingInterval(question, clock, signal) {
  const [first, last] = await (clock ? spanOfField : spanOfIngestion)(question, clock, signal);
  const seconds = (millisOf(last) - millisOf(first)) / 1000 || 0;
  const fits = (interval) =>
    seconds / (parseInt(interval) * UNIT_SECONDS[interval.replace(/\d+/, "")]) <= MOST_POINTS;
  return INTERVALS.find(fits) ?? INTERVALS.at(-1);
}

async function spanOfField(question, clock, signal) {
  const metric = [`first:${clock}`, `last:${clock}`];
  const { rows, columns } = await get("/api/query/aggregate", { ...question, metric }, signal);
  return columns.map((column) => rows[0]?.[column]);
}

function spanOfIngestion(question, _, signal) {
  const end = async (order) =>
    (await get("/api/query/records", { ...question, order, limit: 1 }, signal)).records[0]
      ?.ingestedAt;
  return Promise.all([end("asc"), end("desc")]);
}

// Weir reads a time with no zone as UTC, where a browser would take it as local.
const millisOf = (time) =>
  typeof time === "string"
    ? Date.parse(time.replace(" ", "T").replace(/T[\d:.]+$/, "$&Z"))
    : approximate(time);
