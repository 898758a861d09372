package weir.query;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.catalog.Tally;
import weir.value.Json;

/// The members that a source and a batch both show.
final class TallyJson {
  private TallyJson() {}

  static Map<String, @Nullable Object> of(Tally tally) {
    boolean timed = tally.firstIngestedAt() <= tally.lastIngestedAt();
    return Json.object(
        "firstIngestedAt", timed ? Instant.ofEpochMilli(tally.firstIngestedAt()) : null,
        "lastIngestedAt", timed ? Instant.ofEpochMilli(tally.lastIngestedAt()) : null,
        "counts", tally.counts().toJson());
  }
}
