// The box for a condition, and how a mistake in one is shown.
import { h } from "../core/dom.js";
import { field, input } from "../ui/forms.js";
import { failure, notice } from "../ui/states.js";

const EXAMPLE = 'celsius > 20 and `Device name` = "a"';

export const whereField = (where) =>
  field("Where", input("where", where, { type: "search", placeholder: EXAMPLE }), "wide");

export function queryFailure(problem, where) {
  if (problem.code !== "bad_where" || !problem.column) return failure(problem);
  const characters = [...where];
  const at = problem.column - 1;
  const pointed = h(
    "pre",
    characters.slice(0, at).join(""),
    h("mark.bad", characters[at] ?? " "),
    characters.slice(at + 1).join(""),
  );
  return notice("bad", h("span", problem.message), pointed);
}
