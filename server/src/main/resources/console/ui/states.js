// What shows in place of content: loading, nothing, a failure.
import { fill, h, patch } from "../core/dom.js";
import { session } from "../core/session.js";
import { repeat } from "../core/time.js";
import { icon } from "./icons.js";

export const loading = (text = "Loading") => h("p.loading", { role: "status" }, text);

export const empty = (title, text, symbol = "flow") =>
  h("div.empty", icon(symbol), h("h2", title), h("p", text));

/** `tone` is good, info, warn or bad. */
export const notice = (tone, ...content) =>
  h(`div.notice.${tone}`, { role: tone === "bad" ? "alert" : "status" }, content);

export const failure = (problem, retry) =>
  notice("bad", h("span", problem.message), retry && h("button", { onclick: retry }, "Try again"));

export function missingScope(scope) {
  const { name, scopes } = session.caller;
  const text = `The key ${name} has ${scopes.join(" and ")}. Sign in with another to see this.`;
  return empty(`This needs the scope ${scope}`, text, "lock");
}

/** Stands in for `promised` nodes until they are there. */
export function later(promised) {
  const place = h("div.stack", loading());
  promised.catch((problem) => failure(problem)).then((content) => fill(place, content));
  return place;
}

/** Shows what `render` resolves to, again and again. A failure appears above the last content. */
export function live(millis, signal, render, meanwhile = loading()) {
  const trouble = h("div");
  const content = h("div.stack", meanwhile);
  async function update() {
    try {
      patch(content, await render());
      fill(trouble);
    } catch (problem) {
      content.querySelector(".loading")?.remove();
      patch(trouble, failure(problem));
    }
  }
  update().then(() => repeat(millis, signal, update));
  return h("div.stack", trouble, content);
}

/** A handler that runs `action`, one at a time, and shows its result or failure in `place`. */
export function report(place, action) {
  return async (event) => {
    event?.preventDefault();
    if (place.ariaBusy === "true") return;
    place.ariaBusy = "true";
    fill(place, await action().catch((problem) => failure(problem)));
    place.ariaBusy = "false";
  };
}
