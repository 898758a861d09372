package weir.catalog;

import com.google.common.hash.Hashing;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weir.record.Fate;
import weir.record.Position;
import weir.record.Printable;
import weir.value.Bytes;

/// A message that could not be processed or delivered, and what has been done about it.
///
/// @param id the same for every copy of one record at one stage
/// @param delivery the delivery that failed, or null if processing did
/// @param attempt 1 at first, and one more with each replay
public record DeadLetter(
    String id,
    @Nullable String delivery,
    Original original,
    Failure failure,
    int attempt,
    Status status) {
  public static final String PROCESSING = "processing";
  public static final String DELIVERY = "delivery";

  /// The message as it was read.
  ///
  /// @param ingestedAt the envelope's, or else when the message was logged
  /// @param value null if the message had none, or once it has been erased
  /// @param truncated whether ingestion had to clip the line that the message holds
  public record Original(
      String source,
      @Nullable String recordId,
      @Nullable String batch,
      Instant ingestedAt,
      String topic,
      Position position,
      @Nullable Bytes key,
      @Nullable Bytes value,
      boolean truncated) {}

  /// Why the last attempt failed. The texts are escaped and clipped, so that keeping them cannot
  /// fail.
  public record Failure(
      String code, @Nullable String step, @Nullable String field, String error, Instant at) {
    private static final int MAX_NAME = 200;
    private static final int MAX_ERROR = 2000;

    public static Failure of(Fate.DeadLetter fate, Instant at) {
      return new Failure(
          fate.code(),
          Printable.orNull(fate.step(), MAX_NAME),
          Printable.orNull(fate.field(), MAX_NAME),
          Printable.of(fate.error(), MAX_ERROR),
          at);
    }
  }

  /// The state, and who last changed it by a replay, a discard or a deletion.
  public record Status(State state, @Nullable String changedBy, @Nullable Instant changedAt) {}

  public enum State {
    OPEN,
    REPLAYING,
    RESOLVED,
    DISCARDED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// A first failure.
  public DeadLetter(String id, @Nullable String delivery, Original original, Failure failure) {
    this(id, delivery, original, failure, 1, new Status(State.OPEN, null, null));
  }

  /// Derives an id from whatever tells one record at one stage from all others.
  public static String idOf(Object... identity) {
    var hasher = Hashing.sha256().newHasher();
    for (var part : identity) {
      var text = part.toString();
      hasher.putInt(text.length()).putUnencodedChars(text);
    }
    return hasher.hash().toString().substring(0, 24);
  }

  /// The id that processing gives to every copy of a record.
  public static String idOfRecord(String source, String recordId, long digest) {
    return idOf(source, recordId, digest);
  }

  public String stage() {
    return delivery == null ? PROCESSING : DELIVERY;
  }

  /// This letter after a replay that worked.
  public DeadLetter resolved() {
    return after(failure, State.RESOLVED);
  }

  /// This letter after a replay that failed.
  public DeadLetter reopened(Failure again) {
    return after(again, State.OPEN);
  }

  private DeadLetter after(Failure last, State state) {
    return new DeadLetter(
        id,
        delivery,
        original,
        last,
        attempt,
        new Status(state, status.changedBy, status.changedAt));
  }
}
