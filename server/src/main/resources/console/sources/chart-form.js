// What to chart: the user's choices, and a good guess for those not made yet.
import { h } from "../core/dom.js";
import { approximate } from "../core/json.js";
import { field, input, queryForm, select } from "../ui/forms.js";
import { INTERVALS } from "./series.js";
import { whereField } from "./where.js";

/** No payload field is written like this: its name would be in backticks. */
export const INGESTED = "@ingested";

export const METRICS = {
  avg: "Average",
  min: "Minimum",
  max: "Maximum",
  sum: "Sum",
  count: "Count of records",
};

const EPOCH_MILLIS = { from: Date.UTC(1990, 0), to: Date.UTC(2100, 0) };

const isEpoch = ({ type, min, max }) =>
  type === "number" && approximate(min) > EPOCH_MILLIS.from && approximate(max) < EPOCH_MILLIS.to;
const isTime = (one) => one.type === "timestamp" || isEpoch(one);
const isNumber = (one) => "number" in one.types;
const isGroup = (one) => ["text", "boolean", "number"].includes(one.type);

export function choices(source, fields, query) {
  const numbers = fields.filter(isNumber);
  const measure = numbers.find((one) => !isEpoch(one) && !/(^|[._ ])id$|Id$/.test(one.label));
  const field = query.field || (measure ?? numbers[0])?.field;
  return {
    ...query,
    field,
    metric: field ? query.metric || "avg" : "count",
    time: query.time || source.time || fields.find(isTime)?.field || INGESTED,
  };
}

export function chartForm(source, fields, chosen) {
  const named = (test) => fields.filter(test).map((one) => [one.field, one.label]);
  // The API goes by a source's own time wherever it has one.
  const clocks = source.time ? named(isTime) : [[INGESTED, "When ingested"], ...named(isTime)];
  const intervals = [["", "Automatic"], ...INTERVALS];
  return queryForm(
    field("Show", select("metric", chosen.metric, Object.entries(METRICS))),
    field("Of", select("field", chosen.field, named(isNumber))),
    field("Group by", select("groupBy", chosen.groupBy, [["", "Nothing"], ...named(isGroup)])),
    field("Over", select("time", chosen.time, clocks)),
    field("Every", select("interval", chosen.interval, intervals)),
    h(
      "div.query",
      whereField(chosen.where),
      field("From", input("from", chosen.from, { placeholder: "-24h" })),
      field("To", input("to", chosen.to, { placeholder: "2027-01-31T12:00" })),
      h("button.primary", { id: "filter" }, "Draw"),
    ),
  );
}
