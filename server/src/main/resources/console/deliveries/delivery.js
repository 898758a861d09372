// How one delivery stands, and the orders that steer it.
import { call, get } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { count, duration, plural, rate } from "../core/format.js";
import { approximate } from "../core/json.js";
import { repeat } from "../core/time.js";
import { lettersUrl, path } from "../core/urls.js";
import { confirmed } from "../ui/forms.js";
import { figures, pill, since } from "../ui/layout.js";
import { failure, notice, report } from "../ui/states.js";
import { batchChart } from "./batches.js";

const TONES = { running: "good", retrying: "warn", held: "bad", paused: "neutral" };

export const statePill = (state) => pill(TONES[state], state);

export function deliveryCard(first, signal) {
  const url = path`/api/deliveries/${first.name}`;
  const [header, standing, outcome] = [h("header"), h("div.stack"), h("div")];
  const chart = batchChart(first.name, signal);

  const button = (label, action) => h("button", { onclick: report(outcome, action) }, label);
  const order = (verb, query) => call("POST", `${url}/${verb}`, { query }).then(update);

  async function skip({ id }) {
    const consequence = "It becomes a dead letter of this delivery, which you can replay later.";
    if (await confirmed("Skip the blocking record?", consequence, "Skip"))
      await order("skip", { id });
  }

  function show(delivery) {
    const { name, state, blocking } = delivery;
    patch(
      header,
      h("div", h("h2", name, " ", statePill(state)), h("p.muted", origin(delivery))),
      h(
        "div.row",
        state === "paused"
          ? button("Resume", () => order("resume"))
          : button("Pause", () => order("pause")),
        blocking && state !== "paused" && button("Retry now", () => order("resume")),
        blocking && button("Skip", () => skip(blocking)),
      ),
    );
    patch(standing, counts(delivery), trouble(delivery));
  }

  async function update() {
    try {
      const delivery = await get(url, {}, signal);
      show(delivery);
      chart.show(delivery.history);
    } catch (problem) {
      patch(standing, failure(problem));
    }
  }

  show(first);
  update().then(() => repeat(2000, signal, update));
  return h("section.card", { "aria-label": first.name }, header, outcome, standing, chart.element);
}

const origin = ({ sources, topic }) =>
  sources.length > 0 ? `From ${sources.join(", ")}` : `From the topic ${topic}`;

function counts({
  name,
  lag,
  secondsToDrain,
  rate: perSecond,
  delivered,
  deadLettered,
  skipped,
  lost,
}) {
  const letters = h("a", { href: lettersUrl({ delivery: name }) }, count(deadLettered));
  return figures([
    ["Waiting", count(lag)],
    ["Time to drain", duration(approximate(secondsToDrain))],
    ["Rate", rate(approximate(perSecond))],
    ["Delivered", count(delivered)],
    ["Dead letters", deadLettered > 0 ? letters : "0"],
    ["Null messages", skipped > 0 && count(skipped)],
    ["Trimmed unread", lost > 0 && count(lost)],
  ]);
}

function trouble({ state, lastError, lastErrorAt, blocking }) {
  if (!lastError) return null;
  if (!blocking) return h("p.muted", "Last error, ", since(lastErrorAt), `: ${lastError}`);
  return notice(
    TONES[state],
    h(
      "div",
      h("b", lastError),
      h(
        "p",
        "Blocked by ",
        h("code", blocking.recordId ?? blocking.id),
        ` after ${plural(blocking.attempts, "attempt")}.`,
      ),
    ),
  );
}
