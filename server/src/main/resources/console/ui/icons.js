// Line icons on a grid of 20. They decorate: a label always says the same in words.
import { h, svg } from "../core/dom.js";

const PATHS = {
  flow: "M2 5h5c4 0 2 6 6 6h5M2 10h2c4 0 2 6 6 6h8",
  sources: "M10 2.5 18 6.5l-8 4-8-4zM2 10.2l8 4 8-4M2 13.8l8 4 8-4",
  letter: "M2.5 4.5h15v11h-15zM2.5 5.5 10 11l7.5-5.5",
  rules:
    "M3 6h7m4 0h3M3 14h3m4 0h7M12 4a2 2 0 1 0 0 4 2 2 0 0 0 0-4M8 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  send: "M17.5 2.5 2.5 8l6 3.5 3.5 6zM8.5 11.5l9-9",
  upload: "M10 13V3M6 7l4-4 4 4M3 13v4h14v-4",
  download: "M10 3v10M6 9l4 4 4-4M3 13v4h14v-4",
  theme: "M10 3a7 7 0 1 0 7 7 5 5 0 0 1-7-7",
  leave: "M8 3H3v14h5M8 10h9M13 6l4 4-4 4",
  check: "M4 10.5 8.5 15 16 5.5",
  lock: "M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 6 0v3",
  alert: "M10 3 2 17h16zM10 8.5v3.5M10 14.4v.1",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));

export const logo = () => h("img.logo", { src: "/console/style/weir.svg", alt: "" });
