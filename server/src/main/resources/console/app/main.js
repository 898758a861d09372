// Finds out who is calling, then shows either the console or the way in.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { KEEPS_DIGITS } from "../core/json.js";
import { startPulse } from "../core/pulse.js";
import { can, session } from "../core/session.js";
import { empty, failure } from "../ui/states.js";
import { acceptDrops } from "../upload/drops.js";
import { startRouter } from "./router.js";
import { shell } from "./shell.js";
import { signIn } from "./sign-in.js";
import { restoreTheme } from "./theme.js";

async function start() {
  try {
    session.caller = await get("/api/me");
  } catch (problem) {
    showAlone(problem.status === 401 ? signIn() : failure(problem, () => location.reload()));
    return;
  }
  const main = h("main", { id: "main", tabindex: -1 });
  document.body.replaceChildren(...shell(), main);
  if (can("read")) startPulse();
  acceptDrops();
  startRouter(main);
}

function showAlone(content) {
  document.body.replaceChildren(h("main.alone", content));
  document.querySelector("input")?.focus();
}

restoreTheme();
if (KEEPS_DIGITS) {
  start();
} else {
  showAlone(empty("This browser is too old", "It would round large numbers. Please update it."));
}
