// Asks where a file should go, sends it, and says what became of its records.
import { fill, h } from "../core/dom.js";
import { count, plural } from "../core/format.js";
import { can } from "../core/session.js";
import { lettersUrl, path } from "../core/urls.js";
import { fateFigures } from "../ui/counts.js";
import { field, input, select, valuesOf } from "../ui/forms.js";
import { command } from "../ui/layout.js";
import { loading, notice, report } from "../ui/states.js";
import { countsOnceSettled, isTooLarge, newBatchName, send, sourceNameOf } from "./send.js";

// A browser would resolve `..` in the path before Weir could refuse it.
const SOURCE_NAME = {
  required: true,
  pattern: String.raw`(?!\.\.?$)[^\/*]+`,
  title: "A name without / or *",
};

const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;

export function uploadForm(file, signal) {
  const size = `${count(Math.ceil(file.size / 1000))} kB`;
  const title = h("p", h("b", file.name), " ", h("span.muted", size));
  if (isTooLarge(file)) return h("div.stack", title, tooLarge(file));

  const outcome = h("div.stack");
  const options = readingOptions();
  const controls = h(
    "div.stack",
    h(
      "div.query",
      field("Source", input("source", sourceNameOf(file), SOURCE_NAME), "wide"),
      h("button.primary", "Send"),
    ),
    options,
  );
  const form = h("form.stack", title, controls, outcome);
  // A retry keeps its batch, so that it makes no copies. Other settings are another request.
  let batch = newBatchName();
  form.onchange = () => (batch = newBatchName());

  form.onsubmit = report(outcome, async () => {
    const { source, ...reading } = valuesOf(form);
    fill(outcome, loading("Sending"));
    const receipt = await send(file, source, batch, reading).catch((problem) => {
      options.open ||= problem.status === 400;
      throw problem;
    });
    controls.remove();
    fill(
      outcome,
      loading(`${plural(receipt.accepted, "record")} accepted. Waiting for them to settle`),
    );
    return result(source, batch, receipt, await countsOnceSettled(receipt.position, batch, signal));
  });
  return form;
}

const tooLarge = (file) => [
  notice("warn", "This file is over the 32 MiB of one request. This command takes any size:"),
  command(`weir ingest -- ${shellWord(sourceNameOf(file))} ${shellWord(file.name)}`),
];

const choice = (name, ...values) => field(name, select(name, "", [["", "detect"], ...values]));

// Named as in the API, since that is how a refusal names them.
const readingOptions = () =>
  h(
    "details",
    h("summary", "How to read the file"),
    h(
      "div.query",
      choice("separator", "comma", "semicolon", "tab", "pipe"),
      choice("decimal", "point", "comma"),
      choice("types", "text"),
      field("skip-rows", input("skip-rows", "", { type: "number", min: 0, placeholder: "detect" })),
      field("charset", input("charset", "", { placeholder: "UTF-8" })),
    ),
  );

function result(source, batch, { accepted, notes = [] }, counts) {
  const hasLetters = counts.deadLettered > 0;
  return [
    notice(
      hasLetters ? "warn" : "good",
      `${plural(accepted, "record")} settled, as the batch ${batch}.`,
    ),
    notes.map((note) => notice("info", note)),
    fateFigures(counts),
    h(
      "div.row",
      can("read") && h("a.button.primary", { href: path`/sources/${source}` }, "See the records"),
      can("raw") &&
        hasLetters &&
        h("a.button", { href: lettersUrl({ source, batch }) }, "See the dead letters"),
    ),
  ];
}
