package weir.faults.traffic;

/// Changes the rules to and fro and replays dead letters, so that faults meet both half done.
final class Operator {

  private final Calls calls;
  private final String receiverUrl;
  private boolean strict;

  Operator(Calls calls, String receiverUrl) {
    this.calls = calls;
    this.receiverUrl = receiverUrl;
  }

  /// Returns whether Weir confirmed the change.
  boolean changeRules() throws InterruptedException {
    strict = !strict;
    var pipeline =
        """
        sources:
          %s*:
            key: device
            steps:
              - drop-if: status = "test"
              - require: celsius > -273.15
              %s
        deliveries:
          receiver:
            sources: [%1$s*]
            url: %s/one
            bulk: {url: %3$s/many, max-records: 500}
            concurrency: 4
            max-backoff: 1s
        """
            .formatted(Drafts.DELIVERED, strict ? "- cast: {amount: number}" : "", receiverUrl);
    return calls.call("PUT", "/api/pipeline", pipeline).isPresent();
  }

  void replayAndChangeRules() throws InterruptedException {
    var _ = calls.call("POST", "/api/dead-letters/replay", "{\"field\":\"amount\"}");
    var _ = changeRules();
  }
}
