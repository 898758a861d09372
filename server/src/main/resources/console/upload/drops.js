// Takes a file that is dropped anywhere on the page to the upload form.
import { can } from "../core/session.js";
import { go } from "../core/urls.js";

let waiting = null;
let receiver = null;

export function acceptDrops() {
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  const showDragging = (dragging) => document.body.classList.toggle("dragging", dragging);
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showDragging(can("ingest"));
  });
  document.addEventListener("dragleave", () => showDragging(false));
  document.addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showDragging(false);
    const files = [...event.dataTransfer.files];
    if (receiver) return receiver(files);
    waiting = files;
    go("/upload");
  });
}

/** Hands dropped files to `receive` until `signal` aborts, starting with any that led here. */
export function onDrop(receive, signal) {
  if (signal.aborted) return;
  receiver = receive;
  signal.addEventListener("abort", () => (receiver = null));
  if (waiting) receive(waiting);
  waiting = null;
}
