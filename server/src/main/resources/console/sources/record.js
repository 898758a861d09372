// One stored record, whole.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { path } from "../core/urls.js";
import { jsonView } from "../ui/json-view.js";
import { card, facts, pageHead } from "../ui/layout.js";

export async function recordView({ params: { source, id }, signal }) {
  const record = await get(path`/api/query/records/${id}`, { source }, signal);
  const version = record.pipelineVersion;
  return [
    pageHead({ title: "Record", above: [source, path`/sources/${source}`] }),
    h(
      "div.columns",
      card("Payload", null, jsonView(record.payload)),
      card(
        "Details",
        null,
        facts([
          ["Id", h("code", record.recordId)],
          ["Source", record.source],
          ["Description", record.description],
          ["Owner", record.owner],
          ["Batch", record.batch],
          ["Ingested", record.ingestedAt],
          ["Processed", record.processedAt],
          ["Rules", version > 0 ? `Version ${version}` : "None"],
        ]),
      ),
    ),
  ];
}
