// Light or dark: the system's choice, until the user makes one.
const STORED = "weir.theme";
const root = document.documentElement;

export function restoreTheme() {
  root.dataset.theme = localStorage.getItem(STORED) ?? "";
}

export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  localStorage.setItem(STORED, next === system ? "" : next);
  restoreTheme();
}
