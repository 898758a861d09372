package weir.catalog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.value.Bytes;
import weir.value.Json;
import weir.value.Times;

/// What a delivery's owner tells the other nodes of how it is going.
///
/// @param lastError stays after the trouble has passed
/// @param history oldest first, without the periods in which nothing happened
public record DeliveryReport(
    State state, @Nullable Mishap lastError, @Nullable Blocking blocking, List<Period> history) {
  public static final DeliveryReport NONE =
      new DeliveryReport(State.RUNNING, null, null, List.of());

  public enum State {
    RUNNING,
    RETRYING,
    HELD,
    PAUSED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public record Mishap(String text, Instant at) {}

  /// The oldest record whose calls fail.
  ///
  /// @param id its `Idempotency-Key`
  public record Blocking(
      String id,
      @Nullable String recordId,
      String source,
      long partition,
      long offset,
      long attempts,
      Instant retryAt) {
    public Map<String, @Nullable Object> toJson() {
      return Json.object(
          "id",
          id,
          "recordId",
          recordId,
          "source",
          source,
          "partition",
          partition,
          "offset",
          offset,
          "attempts",
          attempts,
          "retryAt",
          retryAt);
    }

    private static Blocking of(Map<?, ?> json) {
      return new Blocking(
          text(json, "id"),
          (String) json.get("recordId"),
          text(json, "source"),
          number(json, "partition"),
          number(json, "offset"),
          number(json, "attempts"),
          Times.parse(text(json, "retryAt")));
    }
  }

  /// The calls of the [#LENGTH] that starts `at`, failed ones included.
  ///
  /// @param sent the records in them
  /// @param finished the messages that were delivered, skipped or given up
  public record Period(
      Instant at, long singleCalls, long bulkCalls, long sent, long largestBatch, long finished) {
    public static final Duration LENGTH = Duration.ofSeconds(5);

    public Period plus(Period other) {
      return new Period(
          at,
          singleCalls + other.singleCalls,
          bulkCalls + other.bulkCalls,
          sent + other.sent,
          Math.max(largestBatch, other.largestBatch),
          finished + other.finished);
    }

    public Map<String, @Nullable Object> toJson() {
      return Json.object(
          "at",
          at,
          "singleCalls",
          singleCalls,
          "bulkCalls",
          bulkCalls,
          "sent",
          sent,
          "largestBatch",
          largestBatch,
          "finished",
          finished);
    }

    private static Period of(Map<?, ?> json) {
      return new Period(
          Times.parse(text(json, "at")),
          number(json, "singleCalls"),
          number(json, "bulkCalls"),
          number(json, "sent"),
          number(json, "largestBatch"),
          number(json, "finished"));
    }
  }

  String write() {
    return Json.write(
            Json.object(
                "state",
                state.name(),
                "lastError",
                lastError == null ? null : Json.object("text", lastError.text, "at", lastError.at),
                "blocking",
                blocking == null ? null : blocking.toJson(),
                "history",
                history.stream().map(Period::toJson).toList()))
        .toString();
  }

  static DeliveryReport read(@Nullable String saved) {
    if (saved == null || !(Json.read(Bytes.utf8(saved)) instanceof Map<?, ?> json)) {
      return NONE;
    }
    return new DeliveryReport(
        State.valueOf(text(json, "state")),
        json.get("lastError") instanceof Map<?, ?> error
            ? new Mishap(text(error, "text"), Times.parse(text(error, "at")))
            : null,
        json.get("blocking") instanceof Map<?, ?> blocking ? Blocking.of(blocking) : null,
        ((List<?>) field(json, "history"))
            .stream().map(period -> Period.of((Map<?, ?>) period)).toList());
  }

  private static Object field(Map<?, ?> json, String name) {
    return Objects.requireNonNull(json.get(name), name);
  }

  private static String text(Map<?, ?> json, String name) {
    return (String) field(json, name);
  }

  private static long number(Map<?, ?> json, String name) {
    return (Long) field(json, name);
  }
}
