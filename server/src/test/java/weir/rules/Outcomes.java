package weir.rules;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import weir.record.Fate;
import weir.value.Bytes;
import weir.value.Json;

/// Runs rules on text, and says what came of it in a form that is easy to compare.
final class Outcomes {
  static final Instant NOW = Instant.parse("2026-01-15T08:00:00Z");

  private static final ReferenceTable ROOMS =
      ReferenceTable.of(
          List.of(
              Json.object("id", "7", "room", Json.object("phone", "123")),
              Json.object("id", "8", "room", "a"),
              Json.object("id", "8", "room", "b")));

  private Outcomes() {}

  /// The rules of a source with these options, written as the inside of a flow map.
  static SourceRules rules(String options) {
    var yaml = "sources: {s: {" + options + "}}";
    return Pipeline.parse(yaml, Map.of("WEIR_SECRET_S", "s3cret\n"), Map.of("rooms", ROOMS))
        .rulesFor("s");
  }

  /// The cleaned payload, `filtered`, or a dead letter's code and field.
  static String outcome(SourceRules rules, String payload) {
    return switch (rules.clean(Bytes.utf8(payload), NOW)) {
      case Cleaning.Kept(var cleaned) -> cleaned.toString();
      case Cleaning.Stopped(Fate.DeadLetter letter) ->
          letter.code() + (letter.field() == null ? "" : " at " + letter.field());
      case Cleaning.Stopped _ -> "filtered";
    };
  }

  static Fate.DeadLetter deadLetter(SourceRules rules, String payload) {
    return (Fate.DeadLetter) ((Cleaning.Stopped) rules.clean(Bytes.utf8(payload), NOW)).fate();
  }
}
