package weir.log;

import java.util.Optional;
import java.util.regex.Pattern;

/// Who wrote a message to `processed-data`: the holder of a raw partition in one epoch, while it
/// settled the batch that ends at the raw offset `batchEnd`.
public record Writer(String partition, long epoch, long batchEnd) {
  public static final int MAX_LENGTH = 64 + 1 + 18 + 1 + 18;

  private static final Pattern FORM = Pattern.compile("(\\S{1,64}) (\\d{1,18}) (\\d{1,18})");

  public static Optional<Writer> parse(String text) {
    var parts = FORM.matcher(text);
    return parts.matches()
        ? Optional.of(
            new Writer(
                parts.group(1), Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3))))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return partition + " " + epoch + " " + batchEnd;
  }
}
