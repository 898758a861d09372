// Earlier versions of the pipeline file, each with what it changed.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { go, path } from "../core/urls.js";
import { confirmed } from "../ui/forms.js";
import { card, pill, since } from "../ui/layout.js";
import { empty } from "../ui/states.js";
import { diff } from "./diff.js";
import { pipelineHead } from "./edit.js";
import { keepDraft, loadDraft, loadFile } from "./file.js";

export async function versionsView({ params, signal }) {
  const { versions } = await get("/api/pipeline/versions", {}, signal);
  const head = pipelineHead("Versions");
  if (versions.length === 0) {
    return [head, empty("No versions yet", "Every file that is applied is kept here.", "rules")];
  }
  const newest = versions[0].version;
  const file = await loadFile(params.version ?? newest, signal);
  const previous = file.version > 1 ? (await loadFile(file.version - 1, signal)).text : "";
  const links = versions.map((one) => versionLink(one, file.version, newest));
  return [
    head,
    h(
      "div.history",
      h("nav.card.versions", { "aria-label": "Versions" }, links),
      changes(file, previous, newest),
    ),
  ];
}

const versionLink = ({ version, change, appliedBy, appliedAt }, shown, newest) =>
  h(
    "a",
    {
      href: path`/pipeline/versions/${version}`,
      id: `version-${version}`,
      "aria-current": version === shown && "page",
    },
    h("b", `Version ${version} `, version === newest && pill("good", "in use")),
    h("small.muted", `${change} by ${appliedBy}, `, since(appliedAt)),
  );

function changes({ version, text }, previous, newest) {
  const lines = diff(previous, text);
  const tally = (wanted) => count(lines.filter(([sign]) => sign === wanted).length);
  const tones = { "+": "good", "-": "bad" };

  async function edit() {
    if (
      loadDraft() &&
      !(await confirmed(
        "Replace your edits?",
        "The editor has changes that were not applied.",
        "Replace",
      ))
    )
      return;
    keepDraft({ version: newest, text });
    go("/pipeline");
  }

  return card(
    [`Version ${version} `, pill("good", `+${tally("+")}`), " ", pill("bad", `−${tally("-")}`)],
    h("button", { onclick: edit }, "Open in the editor"),
    h(
      "pre.diff",
      { tabindex: 0 },
      lines.map(([sign, line]) => h("span.line", { class: tones[sign] }, `${sign} ${line}`)),
    ),
  );
}
