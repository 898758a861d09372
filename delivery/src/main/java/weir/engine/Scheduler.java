package weir.engine;

import static java.util.Comparator.comparingLong;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.engine.Backlog.Entry;
import weir.engine.Verdict.Blamed;
import weir.engine.Verdict.Failed;
import weir.engine.Verdict.Taken;

/// Decides which call starts when, and what follows from its end. It has no threads, clock or
/// network: times are nanoseconds from any start that is in the past.
final class Scheduler<T> {
  private final Pace pace;
  private final RandomGenerator random;
  private final Consumer<Outcome<T>> outcomes;
  private final Backlog<T> backlog;
  private final List<Batch<T>> active = new ArrayList<>();
  private long nextStart;
  private long quietUntil;
  private long weight;

  /// Falls below a body that the API found too large, and creeps back up while calls succeed.
  private long byteCeiling;

  Scheduler(Pace pace, RandomGenerator random, Consumer<Outcome<T>> outcomes) {
    this.pace = pace;
    this.random = random;
    this.outcomes = outcomes;
    this.backlog = new Backlog<>(pace);
    this.byteCeiling = pace.maxBytes();
  }

  void add(Item<T> item, long now) {
    backlog.add(item, now);
    weight += item.weight();
  }

  /// The memory that unfinished records hold.
  long weight() {
    return weight;
  }

  /// When [#start] will next give a call, or `Long.MAX_VALUE` if that takes more than time.
  long dueAt() {
    long due = mayOpenBatch() ? backlog.dueAt() : Long.MAX_VALUE;
    for (var batch : resumable()) {
      due = Math.min(due, batch.notBefore);
    }
    return Math.max(due, Math.max(nextStart, quietUntil));
  }

  /// The batch whose current piece is to be sent now, if any. Report its end to [#finish].
  @Nullable Batch<T> start(long now) {
    if (dueAt() > now) {
      return null;
    }
    var batch =
        resumable().stream()
            .filter(waiting -> waiting.notBefore <= now)
            .min(comparingLong(waiting -> waiting.notBefore))
            .orElseGet(this::openBatch);
    batch.inFlight = true;
    nextStart = now + pace.spacing().toNanos();
    return batch;
  }

  private Batch<T> openBatch() {
    var batch = new Batch<>(backlog.take(byteCeiling));
    active.add(batch);
    return batch;
  }

  private boolean mayOpenBatch() {
    return active.size() < pace.concurrency() && !isHeld();
  }

  /// A hold stops everything but the calls that find out whether it is over.
  private List<Batch<T>> resumable() {
    boolean held = isHeld();
    return active.stream().filter(batch -> !batch.inFlight && (!held || batch.isHeld())).toList();
  }

  private boolean isHeld() {
    return active.stream().anyMatch(Batch::isHeld);
  }

  void finish(Batch<T> batch, Verdict verdict, long now) {
    batch.inFlight = false;
    switch (verdict) {
      case Taken(var refused) -> {
        byteCeiling = Math.min(pace.maxBytes(), byteCeiling + byteCeiling / 64 + 1);
        settle(batch, refused);
      }
      case Blamed(_, var tooLarge) when batch.piece().size() > 1 -> {
        if (tooLarge) {
          long bytes = batch.items().stream().mapToLong(Item::bulkBytes).sum();
          byteCeiling = Math.min(byteCeiling, bytes * 3 / 4);
        }
        batch.forgetFailures();
        batch.halve();
      }
      case Blamed(var refusal, _) -> settle(batch, refusal == null ? Map.of() : Map.of(0, refusal));
      case Failed failed -> backOff(batch, failed, now);
      case Verdict.Withheld() -> {}
    }
    if (batch.skipping) {
      batch.skipping = false;
      giveUpFirst(batch);
    }
  }

  private void backOff(Batch<T> batch, Failed failed, long now) {
    batch.fail(failed);
    batch.notBefore = now + pace.backOff(batch.failures, failed.retryAfter(), random);
    if (failed.kind() == Failed.Kind.THROTTLED || failed.retryAfter() != null) {
      quietUntil = Math.max(quietUntil, batch.notBefore);
    }
  }

  private void settle(Batch<T> batch, Map<Integer, Refusal> refused) {
    int position = 0;
    for (var entry : batch.finishPiece()) {
      var parcel = entry.item().parcel();
      var refusal = refused.get(position++);
      weight -= entry.item().weight();
      outcomes.accept(
          refusal == null
              ? new Outcome.Delivered<>(parcel)
              : new Outcome.DeadLetter<>(parcel, refusal));
    }
    if (batch.isFinished()) {
      active.remove(batch);
      backlog.release(batch.entries);
    }
  }

  /// Ends every back-off.
  void retryNow() {
    quietUntil = 0;
    active.forEach(batch -> batch.notBefore = 0);
  }

  /// Makes a dead letter of a record that blocks, once any call that carries it has failed.
  void skip(Predicate<Parcel<T>> which) {
    for (var batch : List.copyOf(active)) {
      if (batch.failure != null && which.test(batch.piece().getFirst().item().parcel())) {
        if (batch.inFlight) {
          batch.skipping = true;
        } else {
          giveUpFirst(batch);
        }
      }
    }
  }

  private void giveUpFirst(Batch<T> batch) {
    var failure = batch.failure;
    if (failure != null) {
      var reply = batch.failedAlone ? failure.reply() : "";
      var error = "Skipped on request. " + failure.error() + " " + reply;
      batch.splitAt(1);
      settle(batch, Map.of(0, new Refusal("skipped", null, error.strip())));
      retryNow();
    }
  }

  /// A hold comes first, since it stops the other records too.
  Optional<Trouble<T>> trouble(long now) {
    boolean held = isHeld();
    Trouble<T> trouble = null;
    long oldest = Long.MAX_VALUE;
    for (var batch : active) {
      var failure = batch.failure;
      var first = batch.piece().getFirst();
      if (failure != null && batch.isHeld() == held && first.sequence() < oldest) {
        oldest = first.sequence();
        long wait = batch.inFlight ? 0 : Math.max(batch.notBefore, quietUntil) - now;
        trouble =
            new Trouble<>(
                first.item().parcel(),
                held,
                failure.error(),
                failure.reply(),
                batch.failures,
                Duration.ofNanos(Math.max(0, wait)));
      }
    }
    return Optional.ofNullable(trouble);
  }

  /// The records with no outcome yet, in the order in which they came.
  List<Parcel<T>> unfinished() {
    return Stream.concat(active.stream().flatMap(Batch::unfinished), backlog.entries())
        .sorted(comparingLong(Entry::sequence))
        .map(entry -> entry.item().parcel())
        .toList();
  }
}
