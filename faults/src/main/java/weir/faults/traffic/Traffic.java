package weir.faults.traffic;

import java.io.IOException;
import java.time.Duration;
import weir.faults.history.History;

/// Everyone who uses Weir during a run, and the history that they can tell afterwards.
public final class Traffic implements AutoCloseable {
  private static final int SENDERS = 6;
  private static final Duration BETWEEN_REQUESTS = Duration.ofMillis(200);
  private static final Duration BETWEEN_READS = Duration.ofMillis(100);
  private static final Duration BETWEEN_RULE_CHANGES = Duration.ofSeconds(3);
  private static final int ONE_SENT_TWICE_IN = 10;

  /// Senders wait while Weir is this far behind, so that a slow machine makes a run longer and no
  /// harder.
  private static final int BACKLOG_SECONDS = 15;

  private final Crowd crowd = new Crowd();
  private final Calls calls;
  private final Ledger ledger;
  private final Audit audit;
  private final Witness witness;
  private final Probes probes;
  private final Receiver receiver;
  private final Drafts roundTrips;
  private final long seed;

  public Traffic(Addresses addresses, Receiver receiver, long seed) {
    this.receiver = receiver;
    this.seed = seed;
    calls = new Calls(addresses);
    ledger = new Ledger(calls);
    audit = new Audit(calls);
    witness = new Witness(addresses.brokers());
    probes = new Probes(calls, ledger, new Drafts(seed, SENDERS));
    roundTrips = new Drafts(seed, SENDERS + 1);
  }

  /// Applies a pipeline that delivers to `receiverUrl`, and offers up to `rate` records a second.
  public void start(String receiverUrl, int rate) throws InterruptedException {
    var operator = new Operator(calls, receiverUrl);
    Patience.until("the pipeline is applied", operator::changeRules);
    crowd.repeat(BETWEEN_RULE_CHANGES, operator::replayAndChangeRules);
    crowd.repeat(BETWEEN_REQUESTS, probes::write);
    crowd.repeat(BETWEEN_READS, probes::read);
    for (int sender = 0; sender < SENDERS; sender++) {
      var drafts = new Drafts(seed, sender);
      crowd.repeat(BETWEEN_REQUESTS, () -> send(drafts, rate));
    }
  }

  private void send(Drafts drafts, int rate) throws InterruptedException {
    if (ledger.recordsToDeliver() - receiver.distinctRecords() < (long) rate * BACKLOG_SECONDS) {
      int meanSize = (int) (rate * BETWEEN_REQUESTS.toMillis() / 1000 / SENDERS);
      var draft = drafts.mixed(1 + drafts.random().nextInt(2 * meanSize + 1));
      ledger.send(draft, drafts.random().nextInt(ONE_SENT_TWICE_IN) == 0);
    }
  }

  /// Returns once new records have gone all the way from a request to the receiver.
  public void awaitRoundTrip() throws InterruptedException {
    var draft = roundTrips.good();
    var sending =
        Thread.ofVirtual()
            .unstarted(new java.util.concurrent.FutureTask<>(() -> ledger.send(draft, false)));
    sending.start();
    try {
      Patience.until("new records are accepted", () -> !sending.isAlive());
    } finally {
      sending.interrupt();
    }
    Patience.until(
        "new records are delivered", () -> draft.records().stream().allMatch(receiver::has));
  }

  public long acknowledgedRecords() {
    return ledger.acknowledgedRecords();
  }

  /// Stops sending, and waits until Weir has nothing left to do.
  public void rest() throws InterruptedException {
    crowd.hold();
    Patience.until("all has settled and is delivered", audit::isAtRest);
  }

  public void resume() {
    crowd.release();
  }

  /// Takes note of all that the raw topic holds. Call it at rest, before the topic is deleted.
  public void witnessLog() throws InterruptedException {
    witness.readAll();
  }

  /// Ends the run.
  public History history() throws IOException, InterruptedException {
    rest();
    witnessLog();
    return new History(
        ledger.requests(),
        witness.log(),
        audit.stored(),
        audit.deadLetters(),
        audit.counts(),
        probes.reads(),
        receiver.arrivals());
  }

  @Override
  public void close() {
    crowd.close();
    calls.close();
  }
}
