// A text area for YAML, with line numbers, a little colour, and marks on wrong lines.
import { h, patch } from "../core/dom.js";

const LINE = /^(\s*(?:- )?)([^\s#:{["'][^#:]*(?=:(?:\s|$)))?(.*?)((?:^|\s)#.*|(?<=\s)#.*)?$/s;

const EXAMPLE = `# No rules yet. For example:
sources:
  sensor-*:
    steps:
      - cast: {celsius: number}
      - drop-if: status = "test"`;

export function editor(text, onEdit) {
  const coloured = h("pre", { "aria-hidden": "true" });
  const area = h("textarea", {
    "aria-label": "Pipeline file",
    placeholder: EXAMPLE,
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
  });
  const element = h("div.editor", h("div", coloured, area));

  function mark(wrongLines = []) {
    const lines = area.value.split("\n");
    patch(
      coloured,
      lines.map((line, i) => colour(line, wrongLines.includes(i + 1))),
    );
    // The browser scrolls the area to its caret before the copy beneath has made room.
    area.scrollTo(0, 0);
  }

  function setText(newText) {
    area.value = newText;
    mark();
  }

  function goTo(line, column) {
    const at = area.value
      .split("\n", line - 1)
      .reduce((sum, one) => sum + one.length + 1, column - 1);
    area.focus({ preventScroll: true });
    area.setSelectionRange(at, at);
    coloured.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  area.oninput = () => {
    mark();
    onEdit();
  };
  area.onbeforeinput = keepIndent;
  setText(text);
  return { element, text: () => area.value, setText, mark, goTo };
}

function colour(line, isWrong) {
  const [, indent, key, rest, comment] = LINE.exec(line);
  return h(
    "span.line",
    { class: isWrong && "bad" },
    indent,
    key && h("span.yaml-key", key),
    rest,
    comment && h("span.yaml-comment", comment),
  );
}

// Tab is left to move the focus. execCommand is the only insertion that undo knows of.
function keepIndent(event) {
  if (event.inputType !== "insertLineBreak") return;
  const { value, selectionStart } = event.target;
  const [indent] = /^ */.exec(value.slice(0, selectionStart).split("\n").at(-1));
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
}
