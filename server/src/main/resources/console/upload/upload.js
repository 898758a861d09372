// The two ways to get records in: a file, or a request.
import { call } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { can, hasKey } from "../core/session.js";
import { icon } from "../ui/icons.js";
import { card, command, pageHead } from "../ui/layout.js";
import { empty, later, missingScope, notice } from "../ui/states.js";
import { onDrop } from "./drops.js";
import { uploadForm } from "./form.js";

export const uploadView = ({ signal }) => [
  pageHead({ title: "Add data", about: "A source comes into being with its first record." }),
  waysIn(signal),
];

export const waysIn = (signal) => (can("ingest") ? later(ways(signal)) : missingScope("ingest"));

async function ways(signal) {
  if (!(await hasIngestion(signal))) {
    const text = "It runs without the ingestion role. Send records to a node that has it.";
    return empty("This node takes no records", text, "upload");
  }
  return h(
    "div.columns",
    card("Send a file", null, fileTaker(signal)),
    card("Send a record", null, requests()),
  );
}

// Asks the route itself, since a proxy may send it to another node. Where it exists, GET is a 405.
const hasIngestion = (signal) =>
  call("GET", "/api/ingestion", { signal }).catch((problem) => problem.status !== 404);

function fileTaker(signal) {
  const chosen = h("div.stack");
  function take([file, ...others]) {
    if (!file) return;
    const oneOnly = others.length > 0 && notice("info", "One file at a time: this is the first.");
    fill(chosen, oneOnly, uploadForm(file, signal));
    chosen.querySelector("input")?.focus();
  }
  function takePicked({ target }) {
    take([...target.files]);
    target.value = "";
  }
  onDrop(take, signal);
  return [
    h(
      "label.drop-zone",
      h("input", { type: "file", onchange: takePicked }),
      icon("upload"),
      h("b", "Drop a file here, or choose one"),
      h("span.muted", "CSV, JSON or NDJSON, gzipped or not"),
    ),
    chosen,
  ];
}

function requests() {
  const key = hasKey() ? `  -H "Authorization: Bearer $WEIR_API_KEY" \\\n` : "";
  const body = `'{"source":"hello","payload":{"n":1}}'`;
  return [
    h("p.muted", "From any program, over HTTP:"),
    command(`curl ${location.origin}/api/ingestion \\\n${key}  -d ${body}`),
    h("p.muted", "A file of any size, from a terminal:"),
    command(`weir ingest readings readings.csv \\\n  --url ${location.origin}`),
  ];
}
