// A source's stored records, filtered and page by page.
import { call, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { plural } from "../core/format.js";
import { here } from "../core/urls.js";
import { field, input, queryForm, select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { pager } from "../ui/layout.js";
import { empty, later, loading, report } from "../ui/states.js";
import { recordTable } from "./record-table.js";
import { describe, sourceHead } from "./source.js";
import { queryFailure, whereField } from "./where.js";

export async function recordsView({ params, query, signal }) {
  const source = await describe(params.source, signal);
  const { where, from, to, order, cursor } = query;
  const question = { source: source.source, where, from, to, order };
  const clock = source.time ?? "ingested";
  const found = get("/api/query/records", { ...question, cursor }, signal).then(
    (page) => results(page, question, query, signal),
    (problem) => queryFailure(problem, where),
  );
  return [
    sourceHead(source, "Records", query, signal),
    queryForm(
      whereField(where),
      field(`From (${clock})`, input("from", from, { placeholder: "-24h" })),
      field("To", input("to", to, { placeholder: "2027-01-31T12:00" })),
      field(
        "Order",
        select("order", order, [
          ["", "Newest first"],
          ["asc", "Oldest first"],
        ]),
      ),
      h("button.primary", { id: "filter" }, "Filter"),
    ),
    later(found),
  ];
}

function results({ records, nextCursor }, question, query, signal) {
  if (records.length === 0) {
    return query.where || query.from || query.to
      ? empty("No record matches", 'Values compare within their type only, so 1 is not "1".')
      : empty("Nothing is stored", "The counts above say what became of this source's records.");
  }
  const outcome = h("div");
  const exportButton = (format) =>
    h(
      "button",
      { onclick: report(outcome, () => save(question, format, outcome, signal)) },
      icon("download"),
      format.toUpperCase(),
    );
  return [
    recordTable(records),
    pager(
      `${plural(records.length, "record")}${query.cursor || nextCursor ? " on this page" : ""}`,
      query.cursor && here({ ...query, cursor: null }),
      nextCursor && here({ ...query, cursor: nextCursor }),
    ),
    h("div.row", h("span.muted", "Export all that match"), ["csv", "ndjson"].map(exportButton)),
    outcome,
  ];
}

// A plain link could not carry the key.
async function save(question, format, progress, signal) {
  fill(progress, loading("Exporting"));
  const response = await call("GET", "/api/query/export", {
    query: { ...question, format },
    signal,
  });
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: `${question.source}.${format}` }).click();
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
}
