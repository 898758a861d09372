// What every view of one source starts with.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { can } from "../core/session.js";
import { lettersUrl, path, withQuery } from "../core/urls.js";
import { fateFigures } from "../ui/counts.js";
import { pageHead, tabs } from "../ui/layout.js";
import { live } from "../ui/states.js";

export const describe = (name, signal) => get(path`/api/query/sources/${name}`, {}, signal);

export const surveyFields = (name, signal) =>
  get(path`/api/query/sources/${name}/fields`, {}, signal);

/** The condition `where` goes along from tab to tab. */
export function sourceHead({ source, description, owner, counts }, tab, { where }, signal) {
  const base = path`/sources/${source}`;
  const links = [
    ["Records", withQuery(base, { where })],
    ["Live tail", withQuery(`${base}/tail`, { where })],
    ["Fields", withQuery(`${base}/fields`, { where })],
    ["Chart", withQuery(`${base}/chart`, { where })],
  ];
  if (can("raw") && counts.deadLettered > 0) links.push(["Dead letters", lettersUrl({ source })]);
  const current = async () => fateFigures((await describe(source, signal)).counts);
  return [
    pageHead({
      title: h("bdi", source),
      above: ["Sources", "/sources"],
      about: [description, owner && `Owner: ${owner}`].filter(Boolean).join(" · "),
      actions: live(3000, signal, current, fateFigures(counts)),
    }),
    tabs(links, tab),
  ];
}
