// Edits the pipeline file beside a trial of it, and applies it.
import { h, patch } from "../core/dom.js";
import { plural } from "../core/format.js";
import { lettersUrl, path } from "../core/urls.js";
import { confirmed } from "../ui/forms.js";
import { card, pageHead, pill, tabs } from "../ui/layout.js";
import { notice, report } from "../ui/states.js";
import { editor } from "./editor.js";
import { applyFile, keepDraft, loadDraft, loadFile } from "./file.js";
import { trial } from "./trial.js";

export const pipelineHead = (tab) => [
  pageHead({
    title: "Pipeline",
    about: "The rules that clean records, and where they are delivered.",
  }),
  tabs(
    [
      ["Edit", "/pipeline"],
      ["Versions", "/pipeline/versions"],
    ],
    tab,
  ),
];

export async function editView({ query, signal }) {
  let applied = await loadFile(null, signal);
  const draft = loadDraft() ?? applied;
  let basedOn = draft.version;
  const yaml = editor(draft.text, noteTyping);
  const title = h("span");
  const outcome = h("div.stack");
  const revert = h("button", { onclick: report(outcome, revertDraft) }, "Revert");

  // A refusal stays while its mistakes are mended, dimmed, since it speaks of an earlier text.
  function noteTyping() {
    outcome.firstElementChild?.classList.add("outdated");
    noteEdit();
  }

  function noteEdit() {
    const isEdited = yaml.text() !== applied.text;
    if (!isEdited) basedOn = applied.version;
    keepDraft(isEdited ? { version: basedOn, text: yaml.text() } : null);
    patch(
      title,
      basedOn > 0 ? `Version ${basedOn} ` : "No rules ",
      isEdited && pill("warn", "edited"),
    );
    revert.disabled = !isEdited;
  }

  async function revertDraft() {
    if (
      !(await confirmed("Revert your edits?", "The editor goes back to the file in use.", "Revert"))
    )
      return;
    applied = await loadFile(null, signal);
    yaml.setText(applied.text);
    noteEdit();
  }

  async function apply(onTopOf) {
    const text = yaml.text();
    try {
      const { version, changed } = await applyFile(text, onTopOf);
      applied = { version, text };
      basedOn = version;
      noteEdit();
      return changed ? success(version, query) : notice("info", "This file is in use already.");
    } catch (problem) {
      if (problem.status !== 412) return mistakesIn(problem, yaml);
      const { version } = await loadFile(null, signal);
      return overtaken(
        version,
        report(outcome, () => apply(version)),
      );
    }
  }

  noteEdit();
  const applyButton = h(
    "button.primary",
    { onclick: report(outcome, () => apply(basedOn)) },
    "Apply",
  );
  const trying = trial(query, yaml.text, (problem) => mistakesIn(problem, yaml), signal);
  yaml.element.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) trying.run();
  };
  return [
    pipelineHead("Edit"),
    h(
      "div.columns",
      card(title, h("div.row", revert, applyButton), outcome, yaml.element),
      trying.element,
    ),
  ];
}

const success = (version, { source, code, records }) =>
  notice(
    "good",
    h("span", `Version ${version} is in use on every node.`),
    records === "dead-letters" &&
      h("a.button", { href: lettersUrl({ source, code }) }, "Back to the dead letters"),
  );

const overtaken = (version, applyAnyway) =>
  notice(
    "warn",
    h(
      "p",
      "While you edited, someone applied ",
      h("a", { href: path`/pipeline/versions/${version}` }, `version ${version}`),
      ". Yours was not applied, and is kept in this tab.",
    ),
    h("button", { onclick: applyAnyway }, "Replace theirs"),
  );

/** Marks and lists the mistakes that a problem names. Any other problem is thrown again. */
function mistakesIn(problem, yaml) {
  const { mistakes } = problem;
  if (!mistakes) throw problem;
  yaml.mark(mistakes.map(({ line }) => line));
  const item = ({ line, column, message }) =>
    h("li", h("button", { onclick: () => yaml.goTo(line, column) }, `Line ${line}`), message);
  return notice(
    "bad",
    h("b", `${plural(mistakes.length, "mistake")}. Nothing was changed.`),
    h("ul.mistakes", mistakes.map(item)),
  );
}
