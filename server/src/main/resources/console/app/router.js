// Shows the view that the URL names. Without the Navigation API each link loads a page instead.
import { fill } from "../core/dom.js";
import { can } from "../core/session.js";
import { isRewriting } from "../core/urls.js";
import { failure, missingScope } from "../ui/states.js";
import { findRoute } from "./routes.js";
import { markSection } from "./shell.js";

let leaving = new AbortController();

export function startRouter(main) {
  window.navigation?.addEventListener("navigate", (event) => {
    if (!isView(event)) return;
    const focused = document.activeElement.id;
    event.intercept({
      focusReset: "manual",
      async handler() {
        await show(main);
        (document.getElementById(focused) ?? main).focus({ preventScroll: true });
      },
    });
  });
  show(main);
}

const isView = (event) =>
  event.canIntercept &&
  !event.hashChange &&
  event.downloadRequest === null &&
  event.navigationType !== "reload" &&
  !isRewriting() &&
  findRoute(new URL(event.destination.url).pathname) !== null;

async function show(main) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  markSection();
  main.ariaBusy = "true";
  const content = await render(signal).catch((problem) => failure(problem, () => show(main)));
  if (signal.aborted) return;
  fill(main, content);
  main.ariaBusy = "false";
  const heading = main.querySelector("h1")?.textContent;
  document.title = heading ? `${heading} · Weir` : "Weir";
}

async function render(signal) {
  const { scope, view, params } = findRoute(location.pathname);
  const query = Object.fromEntries(new URLSearchParams(location.search));
  return can(scope) ? view({ params, query, signal }) : missingScope(scope);
}
