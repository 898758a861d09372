// What a sample shows of each of a source's fields.
import { h } from "../core/dom.js";
import { count, percent, plural } from "../core/format.js";
import { approximate, asText } from "../core/json.js";
import { path, withQuery } from "../core/urls.js";
import { table } from "../ui/layout.js";
import { empty, later } from "../ui/states.js";
import { describe, sourceHead, surveyFields } from "./source.js";

/** Where the API stops counting. */
const MOST_DISTINCT = 100;

export async function fieldsView({ params, query, signal }) {
  const source = await describe(params.source, signal);
  const survey = surveyFields(source.source, signal).then((found) => fieldTable(found, query));
  return [sourceHead(source, "Fields", query, signal), later(survey)];
}

function fieldTable({ source, sampled, fields }, { where }) {
  if (fields.length === 0) return empty("No fields yet", "They show once a record is stored.");
  const chartLink = ({ field, type }) =>
    type === "number" &&
    h("a", { href: withQuery(path`/sources/${source}/chart`, { field, where }) }, "Chart it");
  return [
    h("p.muted", `${plural(fields.length, "field")}, in a sample of ${plural(sampled, "record")}.`),
    table(
      [
        { title: "Field", cell: ({ field }) => h("code", field) },
        { title: "Type", cell: types },
        {
          title: "Null or absent",
          look: "figure",
          cell: (one) => percent(approximate(one.nullRate)),
        },
        { title: "Values", look: "figure", cell: distinct },
        { title: "Least", cell: ({ min }) => bound(min) },
        { title: "Greatest", cell: ({ max }) => bound(max) },
        { title: "", cell: chartLink },
      ],
      fields,
    ),
  ];
}

function types({ type, types }) {
  const all = Object.entries(types);
  return all.length > 1 ? all.map(([name, times]) => `${name} (${count(times)})`).join(", ") : type;
}

const distinct = (one) => (one.distinct < MOST_DISTINCT ? one.distinct : `${MOST_DISTINCT}+`);

const bound = (value) => value !== null && h("code", { title: asText(value) }, asText(value));
