// A source's records as they settle.
import { fill, h, patch } from "../core/dom.js";
import { follow } from "../core/events.js";
import { plural } from "../core/format.js";
import { repeat } from "../core/time.js";
import { queryForm } from "../ui/forms.js";
import { pill } from "../ui/layout.js";
import { empty } from "../ui/states.js";
import { recordTable } from "./record-table.js";
import { describe, sourceHead } from "./source.js";
import { queryFailure, whereField } from "./where.js";

const SHOWN = 50;
const REDRAW_MS = 400;

export async function tailView({ params, query, signal }) {
  const source = await describe(params.source, signal);
  return [
    sourceHead(source, "Live tail", query, signal),
    queryForm(whereField(query.where), h("button.primary", { id: "filter" }, "Filter")),
    tail(source.source, query.where, signal),
  ];
}

function tail(source, where, signal) {
  const newest = [];
  let [seen, drawn, missed, connected, paused] = [0, 0, 0, false, false];
  const status = h("div.row");
  const rows = h("div.stack", empty("Waiting for records", "Each appears here as it is stored."));
  const view = h("div.stack", status, rows);

  function togglePause() {
    paused = !paused;
    draw();
  }

  function draw() {
    patch(
      status,
      h("button", { onclick: togglePause }, paused ? "Resume" : "Pause"),
      !connected
        ? pill("warn", "connecting")
        : paused
          ? pill("neutral", "paused")
          : pill("good", "live"),
      h(
        "span.muted",
        `${plural(seen, "record")} so far`,
        seen > SHOWN && `, the last ${SHOWN} shown`,
      ),
      missed > 0 && pill("warn", `${plural(missed, "message")} left the log unseen`),
    );
    if (!paused && drawn < seen) {
      patch(rows, recordTable(newest));
      drawn = seen;
    }
  }

  function onEvent(name, data) {
    if (name === "gap") {
      missed += data.lost;
    } else {
      seen++;
      if (newest.unshift(data) > SHOWN) newest.pop();
    }
  }

  const onConnection = (isUp) => (connected = isUp);
  follow("/api/query/tail", { source, where }, signal, { onEvent, onConnection }).catch((problem) =>
    fill(view, queryFailure(problem, where)),
  );
  draw();
  repeat(REDRAW_MS, signal, draw);
  return view;
}
