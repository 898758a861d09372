// What stands around every view: the bar, and the warning that Weir does not answer.
import { h, patch } from "../core/dom.js";
import { compact } from "../core/format.js";
import { onPulse } from "../core/pulse.js";
import { can, hasKey, session, signOut } from "../core/session.js";
import { icon, logo } from "../ui/icons.js";
import { toggleTheme } from "./theme.js";

const SECTIONS = [
  { path: "/", label: "Overview", icon: "flow", scope: "read" },
  { path: "/sources", label: "Sources", icon: "sources", scope: "read" },
  { path: "/dead-letters", label: "Dead letters", icon: "letter", scope: "raw", counted: true },
  { path: "/pipeline", label: "Pipeline", icon: "rules", scope: "admin" },
  { path: "/deliveries", label: "Deliveries", icon: "send", scope: "admin" },
];

export function shell() {
  const openLetters = h("span.badge");
  const trouble = h("div.banner", { role: "status" });
  onPulse(({ status, problem }) => {
    patch(openLetters, status?.openDeadLetters > 0 && compact(status.openDeadLetters));
    patch(trouble, problem && `${problem.message} The figures shown are not current.`);
  });
  document.addEventListener("keydown", focusFilterOnSlash);

  const links = SECTIONS.filter(({ scope }) => can(scope)).map((section) =>
    h(
      "a",
      { href: section.path },
      icon(section.icon),
      section.label,
      section.counted && openLetters,
    ),
  );
  return [
    h("a.skip", { href: "#main" }, "Skip to the content"),
    h(
      "header.bar",
      h("a.brand", { href: "/" }, logo(), "weir"),
      h("nav.sections", { "aria-label": "Sections" }, links),
      tools(),
    ),
    trouble,
  ];
}

function tools() {
  const { name, scopes, source } = session.caller;
  const reach = `Scopes: ${scopes.join(", ")}. Sources: ${source ?? "all"}.`;
  return h(
    "div.tools",
    can("ingest") && h("a.button", { href: "/upload" }, icon("upload"), "Add data"),
    toolButton("theme", "Switch between light and dark", toggleTheme),
    hasKey() && [
      h("span.caller", { title: reach }, name, source && h("code", source)),
      toolButton("leave", "Sign out", signOut),
    ],
  );
}

const toolButton = (name, label, onclick) =>
  h("button.plain", { "aria-label": label, title: label, onclick }, icon(name));

export function markSection() {
  const section = `/${location.pathname.split("/")[1]}`;
  for (const link of document.querySelectorAll(".sections a")) {
    link.ariaCurrent = link.pathname === section ? "page" : null;
  }
}

function focusFilterOnSlash(event) {
  const filter = document.querySelector("main input[type=search]");
  if (event.key === "/" && filter && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    filter.focus();
  }
}
