package weir.log;

/// The headers that Weir puts on messages of `raw-data-ingested`.
public final class Headers {
  /// Marks a record whose `Idempotency-Key` had been used before, so that it may be a copy.
  public static final String RETRY = "weir-retry";

  /// Marks a replay's copy of a dead letter, as `ID:ATTEMPT`.
  public static final String REPLAY = "weir-replay";

  private Headers() {}

  public static String replayedId(String header) {
    return header.substring(0, Math.max(0, header.indexOf(':')));
  }

  public static String replay(String deadLetterId, int attempt) {
    return deadLetterId + ":" + attempt;
  }
}
