// The dead letters that a filter selects, and what can be done with all of them.
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { count, plural, timestamp } from "../core/format.js";
import { here, path } from "../core/urls.js";
import { field, input, queryForm, select } from "../ui/forms.js";
import { pageHead, pager, table } from "../ui/layout.js";
import { empty } from "../ui/states.js";
import { actions } from "./actions.js";
import { lettersIn, openGroups } from "./groups.js";
import { STATES, fixLink, statePill } from "./parts.js";

const FILTERS = ["source", "code", "field", "stage", "delivery", "batch"];

export async function listView({ query, signal }) {
  const filter = Object.fromEntries(
    FILTERS.filter((name) => query[name]).map((name) => [name, query[name]]),
  );
  const state = query.state || "open";
  const open = h("span");
  const letters = h("div.stack");
  const countOpen = async () => lettersIn(await openGroups(filter, signal));

  async function load() {
    const [total, page] = await Promise.all([
      countOpen(),
      get("/api/dead-letters", { ...filter, state, cursor: query.cursor }, signal),
    ]);
    open.textContent = `${count(total)} open`;
    fill(letters, letterTable(page, state, query));
  }

  await load();
  const selection = Object.keys(filter).length > 0 ? filter : { all: true };
  return [
    pageHead({
      title: title(filter),
      above: ["Dead letters", "/dead-letters"],
      actions: fixLink(filter),
    }),
    filterForm(filter, state),
    actions({ title: open, selection, countOpen, onChange: load, signal }),
    letters,
  ];
}

const title = ({ code, field, source }) => [
  code ?? "All dead letters",
  field && ` at ${field}`,
  source && ` in ${source}`,
];

const filterForm = (filter, state) =>
  queryForm(
    field(
      "Source",
      input("source", filter.source, { type: "search", placeholder: "Any, or sensor-*" }),
    ),
    field("Cause", input("code", filter.code, { placeholder: "Any" })),
    field("Field", input("field", filter.field, { placeholder: "Any" })),
    filter.batch && field("Batch", input("batch", filter.batch)),
    (filter.delivery || filter.stage === "delivery") &&
      field("Delivery", input("delivery", filter.delivery)),
    field("Stage", select("stage", filter.stage, [["", "Any"], "processing", "delivery"])),
    field("State", select("state", state, Object.keys(STATES))),
    h("button", { id: "filter" }, "Filter"),
  );

function letterTable({ deadLetters, nextCursor }, state, query) {
  if (deadLetters.length === 0) {
    return empty(`None is ${state}`, "Others may be in another state.", "check");
  }
  const link = ({ id, failedAt }) =>
    h("a", { href: path`/dead-letters/${id}` }, timestamp(failedAt));
  return [
    table(
      [
        { title: "Failed (UTC)", look: "time", cell: link },
        { title: "Source", look: "minor", cell: (letter) => letter.source },
        { title: "Error", look: "prose", cell: (letter) => letter.error },
        { title: "Attempt", look: "figure minor", cell: (letter) => letter.attempt },
        { title: "State", look: "minor", cell: statePill },
      ],
      deadLetters,
    ),
    pager(
      `${plural(deadLetters.length, "dead letter")} on this page`,
      query.cursor && here({ ...query, cursor: null }),
      nextCursor && here({ ...query, cursor: nextCursor }),
    ),
  ];
}
