// Dry run, replay and discard, for one dead letter or for many.
import { get, post } from "../core/api.js";
import { fill, h, patch } from "../core/dom.js";
import { count, plural } from "../core/format.js";
import { can } from "../core/session.js";
import { sleep } from "../core/time.js";
import { path } from "../core/urls.js";
import { confirmed } from "../ui/forms.js";
import { card } from "../ui/layout.js";
import { loading, notice, report } from "../ui/states.js";

const PROGRESS_MS = 400;

const nothingOpen = () => notice("info", "None of these is open, so nothing was done.");

/** `onChange` is awaited once some of the selected ones have changed their state. */
export function actions({ title, selection, countOpen, onChange, signal }) {
  if (!can("admin")) {
    return card(title, h("span.muted", "Replaying and discarding need the scope admin."));
  }
  const outcome = h("div.stack");

  async function dryRun() {
    fill(outcome, loading("Trying today's rules"));
    const { selected, wouldResolve, wouldFail } = await post(
      "/api/dead-letters/replay",
      { ...selection, dryRun: true },
      signal,
    );
    if (selected === 0) return nothingOpen();
    const untried = selected - wouldResolve - wouldFail;
    return notice(
      wouldResolve === selected ? "good" : "warn",
      `Dry run: ${count(wouldResolve)} of ${count(selected)} would resolve. Nothing was changed.`,
      untried > 0 && ` Only their delivery's API can answer for ${count(untried)} of them.`,
    );
  }

  async function replay() {
    fill(outcome, loading("Starting the replay"));
    const { selected, replayId } = await post("/api/dead-letters/replay", selection);
    if (selected === 0) return nothingOpen();
    const { resolved, failed } = await watch(replayId, selected, outcome, signal);
    await onChange();
    return notice(failed > 0 ? "warn" : "good", `Replayed: ${tally(resolved, failed)}.`);
  }

  async function discard() {
    const open = await countOpen();
    if (open === 0) return nothingOpen();
    const question = `Discard ${plural(open, "dead letter")}?`;
    if (!(await confirmed(question, "What is discarded can no longer be replayed.", "Discard")))
      return null;
    fill(outcome, loading("Discarding"));
    const { selected } = await post("/api/dead-letters/discard", selection);
    await onChange();
    return notice("info", `Discarded ${plural(selected, "dead letter")}.`);
  }

  const buttons = h(
    "div.row",
    h("button", { onclick: report(outcome, dryRun) }, "Dry run"),
    h("button.primary", { onclick: report(outcome, replay) }, "Replay"),
    h("button", { onclick: report(outcome, discard) }, "Discard"),
  );
  return card(title, buttons, outcome);
}

const tally = (resolved, failed) => `${count(resolved)} resolved, ${count(failed)} failed again`;

async function watch(replayId, selected, place, signal) {
  for (;;) {
    const progress = await get(path`/api/dead-letters/replays/${replayId}`, {}, signal);
    if (progress.replaying === 0) return progress;
    patch(
      place,
      h("progress", {
        max: selected,
        value: selected - progress.replaying,
        "aria-label": "Replay",
      }),
      h(
        "p.muted",
        `${tally(progress.resolved, progress.failed)}, ${count(progress.replaying)} to go. The replay goes on if you leave.`,
      ),
    );
    await sleep(PROGRESS_MS);
  }
}
