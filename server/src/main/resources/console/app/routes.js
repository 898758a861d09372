// Every view, with its path and the scope that it needs. The server lists the same paths.
import { groupsView } from "../dead-letters/groups.js";
import { letterView } from "../dead-letters/letter.js";
import { listView } from "../dead-letters/list.js";
import { deliveriesView } from "../deliveries/deliveries.js";
import { overviewView } from "../overview/overview.js";
import { editView } from "../pipeline/edit.js";
import { versionsView } from "../pipeline/versions.js";
import { chartView } from "../sources/chart.js";
import { fieldsView } from "../sources/fields.js";
import { recordView } from "../sources/record.js";
import { recordsView } from "../sources/records.js";
import { sourcesView } from "../sources/sources.js";
import { tailView } from "../sources/tail.js";
import { uploadView } from "../upload/upload.js";

/**
 * A view takes `{params, query, signal}` and returns its nodes, or a promise of them. The signal
 * aborts when the user leaves.
 */
const ROUTES = [
  ["/", "read", overviewView],
  ["/sources", "read", sourcesView],
  ["/sources/{source}", "read", recordsView],
  ["/sources/{source}/tail", "read", tailView],
  ["/sources/{source}/fields", "read", fieldsView],
  ["/sources/{source}/chart", "read", chartView],
  ["/sources/{source}/records/{id}", "read", recordView],
  ["/dead-letters", "raw", groupsView],
  ["/dead-letters/list", "raw", listView],
  ["/dead-letters/{id}", "raw", letterView],
  ["/pipeline", "admin", editView],
  ["/pipeline/versions", "admin", versionsView],
  ["/pipeline/versions/{version}", "admin", versionsView],
  ["/deliveries", "admin", deliveriesView],
  ["/upload", "ingest", uploadView],
];

/** The first route that fits, as `{scope, view, params}`. */
export function findRoute(pathname) {
  const given = segments(pathname);
  for (const [path, scope, view] of ROUTES) {
    const params = fit(segments(path), given);
    if (params) return { scope, view, params };
  }
  return null;
}

const segments = (path) => path.split("/").filter(Boolean);

function fit(pattern, given) {
  if (pattern.length !== given.length) return null;
  const params = {};
  for (const [i, part] of pattern.entries()) {
    if (part.startsWith("{")) params[part.slice(1, -1)] = decodeURIComponent(given[i]);
    else if (part !== given[i].toLowerCase()) return null;
  }
  return params;
}
