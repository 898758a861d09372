// Builds URLs, with every name escaped.

/** A template tag that escapes each value as one segment: path`/sources/${name}`. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/** Leaves out empty parameters, and repeats those that are arrays. */
export function withQuery(base, query = {}) {
  const pairs = Object.entries(query)
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]))
    .filter(([, value]) => (value ?? "") !== "");
  return pairs.length > 0 ? `${base}?${new URLSearchParams(pairs)}` : base;
}

/** This view with other parameters. */
export const here = (query) => withQuery(location.pathname, query);

export const lettersUrl = (filter) => withQuery("/dead-letters/list", filter);

export const go = (url) => location.assign(url);

let rewriting = false;

/** Changes the address without showing the view again. */
export function rewrite(url) {
  rewriting = true;
  history.replaceState(null, "", url);
  rewriting = false;
}

export const isRewriting = () => rewriting;
