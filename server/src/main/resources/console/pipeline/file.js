// The pipeline file on the server, and the draft of it that this tab keeps.
import { call, read } from "../core/api.js";

const DRAFT = "weir.draft";

/** Gives `{version, text}`: the newest, unless `version` is given. */
export async function loadFile(version, signal) {
  const response = await call("GET", "/api/pipeline", { query: { version }, signal });
  const [number] = response.headers.get("ETag").match(/\d+/);
  // A text area has only line feeds, so a file with CRLF would look edited.
  return { version: Number(number), text: (await response.text()).replaceAll("\r\n", "\n") };
}

/** Is refused with status 412 if someone has applied a version after `basedOn`. */
export function applyFile(text, basedOn) {
  const headers = { "Content-Type": "application/yaml", "If-Match": `"${basedOn}"` };
  return call("PUT", "/api/pipeline", { headers, body: text }).then(read);
}

/** Gives `{version, text}` with the version that it began from, or null. */
export const loadDraft = () => JSON.parse(sessionStorage.getItem(DRAFT));

export const keepDraft = (draft) => sessionStorage.setItem(DRAFT, JSON.stringify(draft));
