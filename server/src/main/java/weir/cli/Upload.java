package weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import weir.fault.Problem;
import weir.format.RawJson;
import weir.value.Bytes;

/// One batch on its way to Weir. Chunks go one at a time, each under a key made of the batch and
/// its number, so that sending one again stores nothing twice.
final class Upload {
  private final Client client;
  private final Retries retries;
  private final String batch;
  private final Route route;
  private final String keyPrefix;

  /// The highest offset so far in each partition of the log.
  private final Map<String, Long> position = new TreeMap<>();

  private int chunks;
  private volatile boolean resumable;

  Upload(Client client, Retries retries, String source, String batch) {
    this.client = client;
    this.retries = retries;
    this.batch = batch;
    route = new Route("/api/ingestion/sources").slash(source).with("batch", batch);
    // A digest, since names may be in any script and a header may not.
    keyPrefix = "batch-" + UUID.nameUUIDFromBytes((source + "/" + batch).getBytes(UTF_8)) + "-";
  }

  /// Whether some records may have been taken, and the same command could finish the job.
  boolean isResumable() {
    return resumable;
  }

  void send(Bytes chunk) throws IOException {
    var headers =
        Map.of(
            "Content-Type", "application/json",
            "Prefer", "return=minimal",
            "Idempotency-Key", keyPrefix + chunks);
    var reply = retries.call(() -> attempt(headers, chunk), this::isResumable);
    chunks++;
    for (var item : reply.get("position").text().split(",", -1)) {
      int colon = item.lastIndexOf(':');
      position.merge(
          item.substring(0, colon), Long.parseLong(item.substring(colon + 1)), Math::max);
    }
  }

  /// Waits for as long as Weir answers, and returns the counts of the whole batch.
  Counts awaitSettled() throws IOException {
    if (position.isEmpty()) {
      return new Counts(0, 0, 0, 0);
    }
    var last =
        position.entrySet().stream()
            .map(partition -> partition.getKey() + ":" + partition.getValue())
            .collect(Collectors.joining(","));
    var settled = new Route("/api/ingestion/settled").with("position", last).with("batch", batch);
    for (boolean told = false; ; told = true) {
      var reply = retries.call(() -> client.get(settled), this::isResumable);
      if (reply.get("settled").isTrue()) {
        return Counts.of(reply.get("counts"));
      }
      if (!told) {
        Terminal.tell("Every record is safe in the log. Waiting for processing to get to them.");
      }
    }
  }

  private RawJson attempt(Map<String, String> headers, Bytes chunk) throws IOException {
    boolean before = resumable;
    resumable = true;
    try {
      return client.send("POST", route, headers, chunk);
    } catch (Client.Unreachable failure) {
      resumable = before || !failure.neverConnected();
      throw failure;
    } catch (Problem refusal) {
      resumable = refusal.status() != 422 && (before || Retries.passes(refusal));
      if (refusal.status() == 422) {
        throw new Problem(
            422,
            refusal.code(),
            "The batch \"%s\" was sent before with other records. To resume it, give the same files and options. For new records, choose another name."
                .formatted(batch));
      }
      throw refusal;
    }
  }
}
