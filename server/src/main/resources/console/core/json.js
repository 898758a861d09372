// JSON whose numbers keep every digit: one that a double would change is held as its own text.

export const KEEPS_DIGITS = "rawJSON" in JSON;

export const parse = (text) =>
  JSON.parse(text, (_, value, { source }) =>
    typeof value === "number" && String(value) !== source ? JSON.rawJSON(source) : value,
  );

export function typeOf(value) {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return JSON.isRawJSON(value) ? "number" : typeof value;
}

/** The nearest double, for drawing and for rates. */
export const approximate = (value) => (JSON.isRawJSON(value) ? Number(value.rawJSON) : value);

/** Text as it is, and any other value as JSON. */
export const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** Maps the path of each value that is no object with fields, as JSON text, to that value. */
export function leaves(value, path = [], found = new Map()) {
  if (typeOf(value) === "object" && Object.keys(value).length > 0) {
    for (const [name, inner] of Object.entries(value)) leaves(inner, [...path, name], found);
  } else {
    found.set(JSON.stringify(path), value);
  }
  return found;
}
