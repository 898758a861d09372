// What the views of dead letters share.
import { h } from "../core/dom.js";
import { can } from "../core/session.js";
import { withQuery } from "../core/urls.js";
import { icon } from "../ui/icons.js";
import { pill } from "../ui/layout.js";

export const STATES = { open: "bad", replaying: "info", resolved: "good", discarded: "neutral" };

export const statePill = ({ state }) => pill(STATES[state], state);

/** Opens the editor, set to try the rules on these dead letters. */
export function fixLink({ source, code, stage }) {
  if (!can("admin") || !source || source.includes("*") || stage === "delivery") return null;
  const href = withQuery("/pipeline", { source, code, records: "dead-letters" });
  return h("a.button", { href }, icon("rules"), "Fix the rules");
}
