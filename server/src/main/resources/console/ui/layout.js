// The parts that pages are made of.
import { h } from "../core/dom.js";
import { UNKNOWN, ago, timestamp } from "../core/format.js";

/** `above` is the link to the page that this one belongs to, as `[label, url]`. */
export const pageHead = ({ title, about, above, actions }) =>
  h(
    "header.page-head",
    h(
      "div",
      above && h("a.above", { href: above[1] }, above[0]),
      h("h1", title),
      about && h("p.muted", about),
    ),
    actions && h("div.row", actions),
  );

export const card = (title, aside, ...content) =>
  h("section.card", h("header", h("h2", title), aside), content);

/** Takes `[label, url]` pairs. The ids let focus stay on a tab when its view appears. */
export const tabs = (links, current) =>
  h(
    "nav.tabs",
    links.map(([label, href], i) =>
      h("a", { href, id: `tab-${i}`, "aria-current": label === current && "page" }, label),
    ),
  );

/** Takes `[label, value]` pairs, and leaves out those with no value. */
export const facts = (pairs, look = "facts") =>
  h(
    `dl.${look}`,
    pairs
      .filter(([, value]) => value)
      .map(([label, value]) => h("div", h("dt", label), h("dd", value))),
  );

export const figures = (pairs) => facts(pairs, "figures");

export const pill = (tone, text) => h(`span.pill.${tone}`, text);

export const since = (time) =>
  time ? h("time", { datetime: time, title: `${timestamp(time)} UTC` }, ago(time)) : UNKNOWN;

/**
 * Each column is `{title, cell, look}`: `cell` gives a row's content, and `look` its classes.
 * A phone leaves out those that are `minor`.
 */
export const table = (columns, rows) =>
  h(
    "div.table",
    { tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          columns.map(({ title, look }) => h("th", { class: look }, title)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            columns.map(({ cell, look }) => h("td", { class: look }, cell(row))),
          ),
        ),
      ),
    ),
  );

/** Links to the first and the next page, where there are such. */
export const pager = (summary, first, next) =>
  h(
    "nav.pager",
    { "aria-label": "Pages" },
    h("span.muted", summary),
    first && h("a.button", { href: first }, "First page"),
    next && h("a.button", { href: next, id: "next-page" }, "Next page"),
  );

/** A command to copy. The clipboard is there only on HTTPS and loopback. */
export function command(text) {
  async function copy({ target }) {
    await navigator.clipboard.writeText(text);
    target.textContent = "Copied";
  }
  return h(
    "div.command",
    h("pre", text),
    navigator.clipboard && h("button", { onclick: copy }, "Copy"),
  );
}
