// One dead letter: why it failed, and its original with the failing field marked.
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { can } from "../core/session.js";
import { path } from "../core/urls.js";
import { isField, jsonView } from "../ui/json-view.js";
import { card, facts, pageHead } from "../ui/layout.js";
import { notice } from "../ui/states.js";
import { actions } from "./actions.js";
import { groupUrl } from "./groups.js";
import { fixLink, statePill } from "./parts.js";

export async function letterView({ params: { id }, signal }) {
  const head = h("div.stack");
  const body = h("div.columns");
  let letter;

  async function load() {
    letter = await get(path`/api/dead-letters/${id}`, {}, signal);
    fill(head, heading(letter), notice(letter.state === "open" ? "bad" : "neutral", letter.error));
    fill(body, card("Original", null, original(letter)), card("Details", null, details(letter)));
  }

  await load();
  const countOpen = async () => (letter.state === "open" ? 1 : 0);
  const steering = {
    title: "This dead letter",
    selection: { ids: [id] },
    countOpen,
    onChange: load,
    signal,
  };
  return [head, body, letter.state === "open" && actions(steering)];
}

const heading = (letter) =>
  pageHead({
    title: [letter.code, " ", statePill(letter)],
    above: ["Others like it", groupUrl(letter)],
    actions: fixLink(letter),
  });

function original({ originalRecord, originalBase64, truncated, field }) {
  const clipped = truncated && notice("warn", "It was too large, and only its start is kept.");
  if (originalBase64 !== undefined) {
    const bytes = Uint8Array.from(atob(originalBase64), (character) => character.charCodeAt(0));
    return [
      clipped,
      h("p.muted", "The message is not JSON. As text:"),
      h("pre.json", new TextDecoder().decode(bytes)),
      h("details", h("summary", "Its exact bytes, in Base64"), h("pre.json", originalBase64)),
    ];
  }
  const failed = ([top, ...inner]) =>
    top === "payload" && inner.length > 0 && isField(inner, field);
  const view = jsonView(originalRecord, (at) => failed(at) && "bad");
  const unmarked = field && !view.querySelector("mark");
  return [
    clipped,
    view,
    unmarked &&
      h(
        "p.muted",
        "It has no field ",
        h("code", field),
        ". Either it is missing, or an earlier step makes it.",
      ),
  ];
}

function details(letter) {
  const { source, recordId, origin, changedBy, changedAt } = letter;
  const stored = can("read") && letter.state === "resolved" && letter.stage === "processing";
  const id = h("code", recordId);
  return facts([
    ["Source", source],
    [
      "Record",
      recordId &&
        (stored ? h("a", { href: path`/sources/${source}/records/${recordId}` }, id) : id),
    ],
    ["Batch", letter.batch],
    ["Stage", letter.stage],
    ["Delivery", letter.delivery],
    ["Step", letter.step],
    ["Field", letter.field && h("code", letter.field)],
    ["Failed", letter.failedAt],
    ["Attempt", letter.attempt],
    ["Changed", changedBy && `${changedAt} by ${changedBy}`],
    ["Origin", `${origin.topic}, partition ${origin.partition}, offset ${origin.offset}`],
  ]);
}
