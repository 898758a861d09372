// Open dead letters by cause, which is where mending starts.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { count, plural } from "../core/format.js";
import { lettersUrl } from "../core/urls.js";
import { pageHead, since, table } from "../ui/layout.js";
import { empty, live } from "../ui/states.js";

const SHOWN = 200;

export const openGroups = async (filter, signal) =>
  (await get("/api/dead-letters/groups", filter, signal)).groups;

export const lettersIn = (groups) => groups.reduce((sum, group) => sum + group.count, 0);

export const groupUrl = ({ source, stage, code, field }) =>
  lettersUrl({ source, stage, code, field });

export const groupsView = ({ signal }) => [
  pageHead({
    title: "Dead letters",
    about: "Records that a rule or an API refused, kept whole so that you can replay them.",
    actions: h("a.button", { href: lettersUrl() }, "List them all"),
  }),
  live(3000, signal, async () => groupTable(await openGroups({}, signal))),
];

function groupTable(groups) {
  if (groups.length === 0)
    return empty("No open dead letters", "Nothing waits for you here.", "check");
  return [
    table(
      [
        { title: "Cause", cell: (group) => h("a", { href: groupUrl(group) }, group.code) },
        { title: "Open", look: "figure", cell: (group) => h("b", count(group.count)) },
        { title: "Source", cell: (group) => group.source },
        { title: "Field", look: "minor", cell: (group) => h("code", group.field) },
        { title: "Stage", look: "muted minor", cell: (group) => group.stage },
        { title: "First", look: "figure muted minor", cell: (group) => since(group.firstFailedAt) },
        { title: "Last", look: "figure muted minor", cell: (group) => since(group.lastFailedAt) },
      ],
      groups.slice(0, SHOWN),
    ),
    h(
      "p.muted",
      `${count(lettersIn(groups))} open, in ${plural(groups.length, "group")}.`,
      groups.length > SHOWN && ` These are the largest ${SHOWN}.`,
    ),
  ];
}
