// Shows a JSON value, indented and coloured, with some of its fields marked.
import { h } from "../core/dom.js";
import { typeOf } from "../core/json.js";

/** Past this many members, colours would cost the browser seconds. */
const MAX_STYLED = 5000;

/** `markOf` takes a member's path of names and positions, and gives its mark's class, if any. */
export function jsonView(value, markOf = () => null) {
  let styled = 0;

  function show(value, path) {
    const type = typeOf(value);
    const members = type === "object" || type === "array" ? Object.entries(value) : [];
    const indent = "  ".repeat(path.length);
    if (members.length === 0) return h(`span.json-${type}`, JSON.stringify(value));
    if (path.length > 0 && styled + members.length > MAX_STYLED) {
      return JSON.stringify(value, null, 2).replaceAll("\n", `\n${indent}`);
    }
    styled += members.length;
    const [open, close] = type === "array" ? "[]" : "{}";
    const lines = members.map(([name, inner], i) => [
      i > 0 && ",",
      `\n${indent}  `,
      member(inner, [...path, type === "array" ? i : name]),
    ]);
    return [open, lines, `\n${indent}${close}`];
  }

  function member(value, path) {
    const name = path.at(-1);
    const label = typeof name === "string" && [h("span.json-name", JSON.stringify(name)), ": "];
    const content = [label, show(value, path)];
    const mark = markOf(path);
    return mark ? h("mark", { class: mark }, content) : content;
  }

  return h("pre.json", { tabindex: 0 }, show(value, []));
}

/** Whether a path leads to the field that a failure names. Rules may name a field through arrays. */
export function isField(path, field) {
  if (typeof field !== "string") return false;
  const names = path.filter((step) => typeof step === "string");
  const spelled = field.replaceAll("`", "").replace(/\[(\d+)]/g, ".$1");
  return (
    [field, spelled].includes(path.join(".")) ||
    (typeof path.at(-1) === "string" && spelled === names.join("."))
  );
}
