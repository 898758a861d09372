// Reads server-sent events with fetch, because EventSource cannot send a key.
import { call } from "./api.js";
import { parse } from "./json.js";
import { sleep } from "./time.js";

const RECONNECT_MS = 2000;

/**
 * Hands each event's name and JSON to `onEvent` until `signal` aborts, and resumes where a broken connection
 * left off. Rejects if the request itself is at fault.
 */
export async function follow(path, query, signal, { onEvent, onConnection }) {
  const headers = {};
  while (!signal.aborted) {
    try {
      const response = await call("GET", path, { query, headers, signal });
      onConnection(true);
      for await (const { id, event, data } of events(response)) {
        if (id) headers["Last-Event-ID"] = id;
        if (data) onEvent(event, parse(data));
      }
    } catch (problem) {
      if (problem.status >= 400 && problem.status < 429) throw problem;
    }
    onConnection(false);
    await sleep(RECONNECT_MS);
  }
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    yield* blocks.map((block) => Object.fromEntries(block.split("\n").map(nameAndValue)));
  }
}

const nameAndValue = (line) => /^([^:]*):? ?(.*)$/s.exec(line).slice(1);
