// Calls Weir's public API, which is all that the console knows of the server.
import { parse } from "./json.js";
import { authorization, session } from "./session.js";
import { withQuery } from "./urls.js";

/** A refusal, with the members of its problem+json. Status 0 means no answer. */
class Problem extends Error {
  constructor(status, members) {
    super(members.detail);
    Object.assign(this, members, { status });
  }
}

/** Gives the response if it is a success, and throws a Problem if not. */
export async function call(method, path, { query, headers, body, signal } = {}) {
  const request = { method, body, signal, headers: { ...authorization(), ...headers } };
  const response = await fetch(withQuery(path, query), request).catch(() => {
    signal?.throwIfAborted();
    throw new Problem(0, { detail: "Weir does not answer." });
  });
  if (response.ok) return response;
  // The key was revoked, or Weir has got its first one. Loading again leads to the sign-in.
  if (response.status === 401 && session.caller) location.reload();
  const fromProxy = () => ({ detail: `The server answered with status ${response.status}.` });
  throw new Problem(response.status, await response.json().catch(fromProxy));
}

export const read = async (response) => parse(await response.text());

export const get = (path, query, signal) => call("GET", path, { query, signal }).then(read);

export function post(path, value, signal) {
  const headers = { "Content-Type": "application/json" };
  return call("POST", path, { headers, body: JSON.stringify(value), signal }).then(read);
}
