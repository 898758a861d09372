package weir.cli;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.value.Json;

/// The options that choose among dead letters.
final class DlqFilter {
  @Option(
      names = "--source",
      paramLabel = "SOURCE",
      description = "Only those of this source or pattern.")
  @Nullable String source;

  @Option(names = "--code", paramLabel = "CODE", description = "Only those with this code.")
  @Nullable String code;

  @Option(
      names = "--field",
      paramLabel = "FIELD",
      description = "Only those that failed at this field.")
  @Nullable String field;

  @Option(names = "--stage", paramLabel = "STAGE", description = "processing or delivery.")
  @Nullable String stage;

  @Option(names = "--delivery", paramLabel = "NAME", description = "Only those of this delivery.")
  @Nullable String delivery;

  @Option(names = "--batch", paramLabel = "NAME", description = "Only those of this batch.")
  @Nullable String batch;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Only those ingested from then on: ISO 8601, or such as -24h.")
  @Nullable String from;

  @Option(names = "--to", paramLabel = "TIME", description = "Only those ingested before then.")
  @Nullable String to;

  /// The options that were given, by their names in the API.
  Map<String, @Nullable Object> given() {
    var given =
        Json.object(
            "source",
            source,
            "code",
            code,
            "field",
            field,
            "stage",
            stage,
            "delivery",
            delivery,
            "batch",
            batch,
            "from",
            from,
            "to",
            to);
    given.values().removeIf(Objects::isNull);
    return given;
  }

  Route narrow(Route route) {
    var narrowed = route;
    for (var option : given().entrySet()) {
      narrowed = narrowed.with(option.getKey(), option.getValue());
    }
    return narrowed;
  }
}
