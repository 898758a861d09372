// The list of sources. Only a page of it is ever drawn, so ten thousand stay quick.
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { FATES, NO_SOURCE } from "../core/fates.js";
import { count, plural } from "../core/format.js";
import { here, lettersUrl, path, rewrite } from "../core/urls.js";
import { fateBar } from "../ui/counts.js";
import { field, input, queryForm, select, valuesOf } from "../ui/forms.js";
import { pageHead, pager, since, table } from "../ui/layout.js";
import { empty } from "../ui/states.js";

const PAGE = 100;
const MAIN_FATES = ["stored", "deadLettered"];

const ORDERS = new Map([
  ["recent", (a, b) => Date.parse(b.lastIngestedAt ?? 0) - Date.parse(a.lastIngestedAt ?? 0)],
  ["stored", (a, b) => b.counts.stored - a.counts.stored],
  ["deadLettered", (a, b) => b.counts.deadLettered - a.counts.deadLettered],
]);

/** The sources that had a record last, by name so that busy ones do not keep changing places. */
export async function recentSources(limit, signal) {
  const { sources } = await get("/api/query/sources", { order: "recent", limit }, signal);
  return sources.sort((a, b) => a.source.localeCompare(b.source));
}

export async function sourcesView({ query, signal }) {
  const { sources: all } = await get("/api/query/sources", {}, signal);
  const head = pageHead({ title: "Sources", about: plural(all.length, "source") });
  if (all.length === 0) {
    return [
      head,
      empty("No sources yet", "One comes into being with its first record.", "sources"),
    ];
  }
  const find = input("find", query.find, {
    type: "search",
    placeholder: "Name, description or owner",
  });
  const order = select("order", query.order, [
    ["", "Name"],
    ["recent", "Last record"],
    ["stored", "Most stored"],
    ["deadLettered", "Most dead letters"],
  ]);
  const form = queryForm(field("Find", find, "wide"), field("Order", order));
  const results = h("div.stack", page(all, query));
  find.oninput = () => fill(results, page(all, valuesOf(form)));
  // Browsers limit how often the address may change, so it does not follow each key.
  find.onchange = () => rewrite(here(valuesOf(form)));
  return [head, form, results];
}

function page(all, query) {
  const wanted = (query.find ?? "").toLowerCase();
  const found = all.filter(({ source, description, owner }) =>
    [source, description, owner].some((text) => text?.toLowerCase().includes(wanted)),
  );
  if (ORDERS.has(query.order)) found.sort(ORDERS.get(query.order));
  const skip = Math.max(0, Number(query.skip) || 0);
  const shown = found.slice(skip, skip + PAGE);
  if (shown.length === 0) return empty("No source matches", "Try fewer letters.", "sources");
  const end = skip + shown.length;
  return [
    sourceTable(shown),
    pager(
      `${count(skip + 1)} to ${count(end)} of ${count(found.length)}`,
      skip > 0 && here({ ...query, skip: null }),
      end < found.length && here({ ...query, skip: end }),
    ),
  ];
}

export function sourceTable(sources, { brief } = {}) {
  const countOf = (fate) => ({
    title: FATES[fate],
    look: MAIN_FATES.includes(fate) ? "figure" : "figure minor",
    cell: ({ counts }) => h(counts[fate] > 0 ? "span" : "span.muted", count(counts[fate])),
  });
  const description = { title: "Description", look: "muted minor", cell: (one) => one.description };
  return table(
    [
      { title: "Source", cell: ({ source }) => sourceLink(source) },
      ...(brief ? [] : [description]),
      { title: "Fates", look: "minor", cell: ({ counts }) => fateBar(counts) },
      ...(brief ? MAIN_FATES : Object.keys(FATES)).map(countOf),
      { title: "Last record", look: "figure muted minor", cell: (one) => since(one.lastIngestedAt) },
    ],
    sources,
  );
}

const sourceLink = (source) =>
  source === NO_SOURCE
    ? h("a", { href: lettersUrl({ source }) }, h("i", "no valid source"))
    : h("a", { href: path`/sources/${source}`, title: source }, source);
