// Figures and times for people. Times are UTC, as in the API and the log.
const WHOLE = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
const UNITS = [
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
];

export const UNKNOWN = "–";

export const count = (number) => (Number.isFinite(number) ? WHOLE.format(number) : UNKNOWN);

export const compact = (number) => COMPACT.format(number);

export const percent = (share) => (share > 0 && share < 0.001 ? "<0.1%" : PERCENT.format(share));

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export function rate(perSecond) {
  if (!Number.isFinite(perSecond)) return UNKNOWN;
  return `${compact(perSecond < 10 ? Math.round(perSecond * 10) / 10 : Math.round(perSecond))}/s`;
}

export function duration(seconds) {
  if (!Number.isFinite(seconds)) return UNKNOWN;
  const [size, unit] = UNITS.find(([size]) => seconds >= 2 * size) ?? [1, "s"];
  return `${Math.round(seconds / size)} ${unit}`;
}

export const timestamp = (time) => new Date(time).toISOString().slice(0, 19).replace("T", " ");

export function ago(time) {
  const seconds = (Date.now() - new Date(time)) / 1000;
  return seconds < 5 ? "just now" : `${duration(seconds)} ago`;
}

export const clip = (text, length) =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
