package weir.cli;

import java.util.Locale;
import weir.format.RawJson;

/// How many records met each fate.
record Counts(long stored, long duplicate, long filtered, long deadLettered) {
  static Counts of(RawJson counts) {
    return new Counts(
        counts.get("stored").count(),
        counts.get("duplicate").count(),
        counts.get("filtered").count(),
        counts.get("deadLettered").count());
  }

  String describe() {
    return "%s stored, %s duplicate, %s filtered, %s dead-lettered"
        .formatted(number(stored), number(duplicate), number(filtered), number(deadLettered));
  }

  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
