// Records as rows, with a column for each payload field that any of them has.
import { h } from "../core/dom.js";
import { clip, plural, timestamp } from "../core/format.js";
import { asText, leaves, typeOf } from "../core/json.js";
import { path } from "../core/urls.js";
import { table } from "../ui/layout.js";

const MAX_COLUMNS = 40;
const MAX_CHARACTERS = 200;

export function recordTable(records) {
  const rows = records.map((record) => ({ record, values: leaves(record.payload) }));
  const fields = [...new Set(rows.flatMap(({ values }) => [...values.keys()]))];
  const columns = fields.slice(0, MAX_COLUMNS).map((field) => ({
    title: JSON.parse(field).join("."),
    look: rows.some(({ values }) => typeOf(values.get(field)) === "number") && "figure",
    cell: ({ values }) => values.has(field) && cell(values.get(field)),
  }));
  const hidden = fields.length - columns.length;
  return [
    h("div.records", table([{ title: "Ingested (UTC)", cell: link }, ...columns], rows)),
    hidden > 0 && h("p.muted", `Open a record to see the other ${plural(hidden, "field")}.`),
  ];
}

const link = ({ record: { source, recordId, ingestedAt } }) =>
  h("a", { href: path`/sources/${source}/records/${recordId}` }, timestamp(ingestedAt));

const cell = (value) => h(`span.json-${typeOf(value)}`, clip(asText(value), MAX_CHARACTERS));
