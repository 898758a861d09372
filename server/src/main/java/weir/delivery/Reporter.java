package weir.delivery;

import static java.time.temporal.ChronoUnit.SECONDS;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.catalog.DeliveryReport;
import weir.catalog.DeliveryReport.Blocking;
import weir.catalog.DeliveryReport.Mishap;
import weir.catalog.DeliveryReport.Period;
import weir.catalog.DeliveryReport.State;
import weir.engine.Calls;
import weir.engine.Trouble;
import weir.record.Printable;

/// Keeps a delivery's report up to date, and logs each change of its state. For one thread.
final class Reporter {
  private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
  private static final int PERIODS = 120;
  private static final int MAX_TEXT = 2000;

  private final String name;
  private final InstantSource clock;
  private final ArrayDeque<Period> history;
  private State state = State.RUNNING;
  private @Nullable Mishap lastError;
  private @Nullable Blocking blocking;
  private String logged = "";

  Reporter(String name, DeliveryReport before, InstantSource clock) {
    this.name = name;
    this.clock = clock;
    this.history = new ArrayDeque<>(before.history());
    this.lastError = before.lastError();
  }

  void count(Calls calls, long finished) {
    if (calls.records() + finished == 0) {
      return;
    }
    long now = clock.millis();
    var at = Instant.ofEpochMilli(now - now % Period.LENGTH.toMillis());
    var more =
        new Period(at, calls.single(), calls.bulk(), calls.records(), calls.largest(), finished);
    boolean samePeriod = !history.isEmpty() && history.getLast().at().equals(at);
    history.add(samePeriod ? history.removeLast().plus(more) : more);
    if (history.size() > PERIODS) {
      history.removeFirst();
    }
  }

  void running() {
    if (state != State.RUNNING) {
      LOG.info("Delivery {} is running again", name);
    }
    state = State.RUNNING;
    blocking = null;
    logged = "";
  }

  void blocked(Trouble<Cargo> trouble) {
    var parcel = trouble.blocking();
    if (blocking != null
        && blocking.id().equals(parcel.id())
        && blocking.attempts() == trouble.attempts()) {
      return;
    }
    stopped(trouble.held() ? State.HELD : State.RETRYING, trouble.error());
    note((trouble.error() + " " + trouble.reply()).strip());
    var original = parcel.origin().original();
    blocking =
        new Blocking(
            parcel.id(),
            Printable.orNull(original.recordId(), MAX_TEXT),
            original.source(),
            original.position().partition().number(),
            original.position().offset(),
            trouble.attempts(),
            clock.instant().plus(trouble.retryIn()).truncatedTo(SECONDS));
  }

  /// For a cause that no call has met, such as a missing secret.
  void held(String why) {
    if (!why.equals(logged)) {
      stopped(State.HELD, why);
      note(why);
    }
  }

  private void stopped(State now, String why) {
    if (!why.equals(logged)) {
      LOG.warn("Delivery {} is {}. {}", name, now, why);
    }
    state = now;
    blocking = null;
    logged = why;
  }

  void gap(long offsets) {
    var text =
        "Gap: "
            + offsets
            + " offsets were deleted from the topic before they were delivered."
            + " Delivery goes on from the oldest message left.";
    LOG.error("Delivery {}: {}", name, text);
    note(text);
  }

  private void note(String text) {
    lastError = new Mishap(Printable.of(text, MAX_TEXT), clock.instant());
  }

  DeliveryReport report() {
    return new DeliveryReport(state, lastError, blocking, List.copyOf(history));
  }
}
