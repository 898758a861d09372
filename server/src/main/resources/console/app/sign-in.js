// Asks for an API key.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { forgetKey, hasKey, keepKey } from "../core/session.js";
import { field } from "../ui/forms.js";
import { logo } from "../ui/icons.js";
import { notice, report } from "../ui/states.js";

export function signIn() {
  const key = h("input", { type: "password", required: true, pattern: "\\s*[ -~]+\\s*" });
  const outcome = h("div", hasKey() && notice("warn", "Your key is no longer valid."));
  forgetKey();

  async function enter() {
    keepKey(key.value.trim());
    try {
      await get("/api/me");
    } catch (problem) {
      forgetKey();
      throw problem.status === 401 ? new Error("Weir does not know this key.") : problem;
    }
    location.reload();
  }

  return h(
    "form.card.sign-in",
    { onsubmit: report(outcome, enter) },
    logo(),
    h("h1", "Sign in to Weir"),
    field("API key", key),
    outcome,
    h("button.primary", "Sign in"),
    h(
      "p.muted",
      "The key stays in this tab. An admin makes one with ",
      h("code", "weir keys create"),
      ".",
    ),
  );
}
