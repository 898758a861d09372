// Runs real records through the text in the editor, and shows each before and after.
import { get, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { FATES } from "../core/fates.js";
import { count } from "../core/format.js";
import { leaves } from "../core/json.js";
import { here, rewrite } from "../core/urls.js";
import { recentSources } from "../sources/sources.js";
import { field, input, select, valuesOf } from "../ui/forms.js";
import { isField, jsonView } from "../ui/json-view.js";
import { card, pill } from "../ui/layout.js";
import { empty, loading, notice, report } from "../ui/states.js";

const TRIED = 20;
const SUGGESTED = 200;

/** Returns `{element, run}`. `explain` turns a refusal of the text into nodes. */
export function trial(query, currentText, explain, signal) {
  const source = input("source", query.source, { list: "known-sources", required: true });
  const known = h("datalist", { id: "known-sources" });
  const kinds = [
    ["", "Recent raw records"],
    ["dead-letters", "Open dead letters"],
  ];
  const form = h(
    "form.query",
    field("Source", source),
    field("Records", select("records", query.records, kinds)),
    h("button", { title: "Ctrl+Enter in the editor" }, "Try"),
    known,
  );
  const results = h(
    "div.stack.trial",
    empty(
      "Nothing tried yet",
      "A trial shows records before and after your rules, and changes nothing.",
      "rules",
    ),
  );

  // The box works without suggestions.
  recentSources(SUGGESTED, signal).then(
    (sources) => {
      fill(
        known,
        sources.map((one) => h("option", { value: one.source })),
      );
      source.value ||= sources[0]?.source ?? "";
    },
    () => {},
  );

  form.onsubmit = report(results, async () => {
    const chosen = valuesOf(form);
    const code = chosen.source === query.source ? query.code : null;
    rewrite(here({ ...chosen, code }));
    fill(results, loading("Trying"));
    const order = { pipeline: currentText(), source: chosen.source, limit: TRIED };
    if (chosen.records) order.records = await failedPayloads(chosen.source, code, signal);
    return post("/api/pipeline/try", order, signal).then(outcome, explain);
  });
  return {
    element: card("Try it on real records", null, form, results),
    run: () => form.requestSubmit(),
  };
}

async function failedPayloads(source, code, signal) {
  const filter = { source, code, stage: "processing", state: "open", limit: TRIED };
  const { deadLetters } = await get("/api/dead-letters", filter, signal);
  return deadLetters.map(({ originalRecord }) => originalRecord?.payload ?? null);
}

function outcome({ results, counts }) {
  if (results.length === 0) return empty("No records to try", "This source has none of that kind.");
  const met = Object.keys(FATES).filter((fate) => counts[fate] > 0);
  return [
    h(
      "div.row",
      { role: "status" },
      met.map((fate) => pill(fate, `${FATES[fate]}: ${count(counts[fate])}`)),
    ),
    // What would not be stored comes first.
    results.toSorted((a, b) => a.fate.localeCompare(b.fate)).map(sideBySide),
  ];
}

function sideBySide({ before, after, fate, step, field, error }) {
  const side = (heading, content) => h("div", h("span", heading), content);
  const [was, is] = [leaves(before), leaves(after)];
  const kept = fate === "stored";
  const markBefore = kept ? differing(was, is, "warn") : (at) => isField(at, field) && "bad";
  return h(
    "div.pair",
    side(h("span.muted", "Before"), jsonView(before, markBefore)),
    side(
      pill(fate, FATES[fate]),
      kept ? jsonView(after, differing(is, was, "good")) : notice(fate, error ?? `By ${step}`),
    ),
  );
}

const differing = (own, other, mark) => (at) => {
  const key = JSON.stringify(at);
  return own.has(key) && JSON.stringify(own.get(key)) !== JSON.stringify(other.get(key)) && mark;
};
