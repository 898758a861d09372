package weir.faults.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static weir.faults.traffic.Payloads.JSON;

import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import weir.faults.history.History;
import weir.record.Counts;

/// Asks Weir, through its public routes, what it has to show.
record Audit(Calls calls) {
  /// Whether all that is logged has settled, no replay is under way and the delivery has caught up.
  boolean isAtRest() throws InterruptedException {
    return calls
            .get("/api/dead-letters?state=replaying&limit=1")
            .filter(page -> page.path("deadLetters").isEmpty())
            .isPresent()
        && calls.get("/api/ingestion/settled").isPresent()
        && calls
            .get("/api/deliveries/receiver")
            .filter(delivery -> delivery.path("lag").asLong(-1) == 0)
            .isPresent();
  }

  List<History.Copy> stored() throws IOException, InterruptedException {
    try (var lines = calls.lines("/api/query/export?format=ndjson")) {
      return lines.map(JSON::readTree).map(Payloads::copyOf).toList();
    }
  }

  List<History.Letter> deadLetters() throws IOException, InterruptedException {
    return all(
        "/api/dead-letters?state=open&limit=1000",
        "deadLetters",
        letter ->
            new History.Letter(
                Payloads.tagIn(letter.path("originalRecord").toString()),
                letter.path("code").asString(),
                letter.path("field").stringValue(null)));
  }

  Map<String, Counts> counts() throws IOException, InterruptedException {
    return all(
            "/api/query/sources?limit=1000",
            "sources",
            source ->
                Map.entry(
                    source.path("source").asString(),
                    JSON.treeToValue(source.path("counts"), Counts.class)))
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private <T> List<T> all(String path, String list, java.util.function.Function<JsonNode, T> reader)
      throws IOException, InterruptedException {
    var found = new ArrayList<T>();
    for (var cursor = ""; ; ) {
      try (var lines = calls.lines(path + cursor)) {
        var page = JSON.readTree(lines.collect(joining()));
        page.path(list).forEach(item -> found.add(reader.apply(item)));
        if (!page.hasNonNull("nextCursor")) {
          return found;
        }
        cursor = "&cursor=" + URLEncoder.encode(page.path("nextCursor").asString(), UTF_8);
      }
    }
  }
}
