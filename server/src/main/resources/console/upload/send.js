// Sends a file as one request, so that Weir takes all of it or none.
import { call, get, read } from "../core/api.js";
import { path } from "../core/urls.js";

const MAX_REQUEST_BYTES = 32 << 20;
const EXTENSION = /\.(?:(json|ndjson|jsonl|geojson)|(csv|tsv|psv)|txt|log)(?:\.gz)?$/i;

/** A CSV header such as `[id],[name]` starts with a bracket too. */
const JSON_START = /^\s*(\{|\[\s*([[\]{"\d-]|null|true|false|$))/;

export const isTooLarge = (file) => file.size > MAX_REQUEST_BYTES;

export const sourceNameOf = (file) => file.name.replace(EXTENSION, "").replaceAll("*", "_");

export function newBatchName() {
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return `upload-${new Date().toISOString().replace(/[-:]|\..*/g, "")}-${random.toString(36)}`;
}

/** Gives the reply of ingestion. Sending the same batch again stores nothing twice. */
export async function send(file, source, batch, options) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const gzipped = first === 0x1f && second === 0x8b;
  const headers = {
    "Content-Type": (await isJson(file, gzipped)) ? "application/json" : "text/csv",
    "Content-Encoding": "gzip",
    "Idempotency-Key": batch,
    Prefer: "return=minimal",
  };
  const body = gzipped ? file : await compress(file);
  const query = { ...options, batch };
  return read(await call("POST", path`/api/ingestion/sources/${source}`, { query, headers, body }));
}

const compress = (file) =>
  new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();

async function isJson(file, gzipped) {
  const [, json, csv] = EXTENSION.exec(file.name) ?? [];
  if (json || csv) return Boolean(json);
  const bytes = gzipped
    ? file.stream().pipeThrough(new DecompressionStream("gzip"))
    : file.stream();
  const { value = "" } = await bytes.pipeThrough(new TextDecoderStream()).getReader().read();
  return JSON_START.test(value);
}

/** Gives the batch's counts once all of it has settled. */
export async function countsOnceSettled(position, batch, signal) {
  for (;;) {
    const { settled, counts } = await get("/api/ingestion/settled", { position, batch }, signal);
    if (settled) return counts;
  }
}
