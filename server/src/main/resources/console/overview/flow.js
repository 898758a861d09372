// The diagram: records run from ingestion through the log and the rules to their four fates.
import { h, svg } from "../core/dom.js";
import { FATES, settled } from "../core/fates.js";
import { count, duration, percent, plural, rate } from "../core/format.js";
import { can, session } from "../core/session.js";
import { statePill } from "../deliveries/delivery.js";

const SERVERS = { log: "Log", store: "Store", catalog: "Catalog", cache: "Cache" };
const SHOWN_DELIVERIES = 3;
const RIVER_WIDTH = 22;

/** `rates` is undefined until there are two samples. */
export const flow = (status, rates) =>
  h(
    "section.flow",
    { "aria-label": "The flow of records" },
    stage(
      "Ingestion",
      rate(rates?.ingested),
      `from ${plural(status.sources, "source")}`,
      "/sources",
    ),
    channel(rates?.ingested),
    stage("Log", count(status.lag), "waiting"),
    channel(rates?.settled),
    stage("Processing", rate(rates?.settled), rules(status), can("admin") && "/pipeline"),
    fan(status.counts, rates),
    h(
      "div.fates",
      Object.keys(FATES).map((name) => fate(name, status.counts, rates)),
    ),
    session.caller.source === null && outlet(status.deliveries, rates),
    servers(status.dependencies),
  );

const rules = ({ pipelineVersion }) =>
  pipelineVersion > 0 ? `by version ${pipelineVersion}` : "with no rules";

const node = (look, href, ...content) => h(`${href ? "a" : "div"}.node.${look}`, { href }, content);

const stage = (name, figure, detail, href) =>
  node("stage", href, h("h2", name), h("b", figure), h("small", detail));

function fate(name, counts, rates) {
  const isLetters = name === "deadLettered";
  const href = isLetters ? can("raw") && "/dead-letters" : name === "stored" && "/sources";
  return node(
    name,
    href,
    h("h2.fate", FATES[name]),
    h("small", rate(rates?.[name])),
    h("b", count(counts[name])),
    h("small", percent(counts[name] / (settled(counts) || 1))),
  );
}

function outlet(deliveries, rates) {
  const byTrouble = deliveries.toSorted(
    (a, b) => (a.state === "running") - (b.state === "running"),
  );
  const others = deliveries.length - SHOWN_DELIVERIES;
  return h(
    "div.outlet",
    channel(deliveries.some(({ state }) => state === "running") ? rates?.stored : 0),
    node(
      "deliveries",
      can("admin") && "/deliveries",
      h("h2", "Deliveries"),
      deliveries.length === 0 && h("small", "None set up"),
      byTrouble.slice(0, SHOWN_DELIVERIES).map(delivery),
      others > 0 && h("small", `and ${count(others)} more`),
    ),
  );
}

const delivery = ({ name, state, lag, secondsToDrain }) =>
  h(
    "div",
    h("span", name),
    statePill(state),
    h("span", h("b", count(lag)), " ", h("small", "waiting")),
    h("small", secondsToDrain > 0 && `${duration(secondsToDrain)} to go`),
  );

const servers = (dependencies) =>
  h(
    "ul.servers",
    { "aria-label": "Servers" },
    Object.entries(dependencies).map(([name, state]) =>
      h(state === "up" ? "li.good" : "li.bad", SERVERS[name], " ", h("span", state)),
    ),
  );

const channel = (perSecond) =>
  waters("channel", stream("M0 50H100", "stored", RIVER_WIDTH, perSecond));

/** One stream to each fate, as wide as its share. They leave side by side, as one river. */
function fan(counts, rates) {
  const total = settled(counts) || 1;
  const streams = Object.keys(FATES).map((name, i) => {
    const [from, to] = [48.5 + i * 1.5, 12.5 + 25 * i];
    const width = Math.max(2, RIVER_WIDTH * Math.sqrt(counts[name] / total));
    return stream(`M0 ${from}C55 ${from} 45 ${to} 100 ${to}`, name, width, rates?.[name]);
  });
  return waters("fan", streams);
}

const waters = (look, streams) =>
  h(
    `div.waters.${look}`,
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      streams,
    ),
  );

const stream = (d, name, width, perSecond) =>
  svg(
    `g.${name}`,
    { class: perSecond > 0 ? "running" : "still" },
    svg("path.bed", { d, "stroke-width": width.toFixed(1) }),
    svg("path.current", { d }),
  );
