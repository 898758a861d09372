package weir.engine;

import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.engine.Backlog.Entry;
import weir.engine.Verdict.Failed;

/// Records taken from the backlog together. They keep their lanes and one of the concurrent calls
/// until all are finished. Halving cuts them into pieces that go one after another, so order holds.
final class Batch<T> {
  private static final int CRASHES_BEFORE_HALVING = 3;

  final List<Entry<T>> entries;
  private final ArrayDeque<List<Entry<T>>> pieces = new ArrayDeque<>();
  private int crashes;

  boolean inFlight;
  long notBefore;
  int failures;
  @Nullable Failed failure;

  /// Whether the call that failed carried one record, so that its reply is about no other.
  boolean failedAlone;

  /// Set while a call is in flight, whose first record is to be given up if it fails.
  boolean skipping;

  Batch(List<Entry<T>> entries) {
    this.entries = entries;
    pieces.add(entries);
  }

  /// The records of the current call.
  List<Entry<T>> piece() {
    return pieces.getFirst();
  }

  List<Item<T>> items() {
    return piece().stream().map(Entry::item).toList();
  }

  Stream<Entry<T>> unfinished() {
    return pieces.stream().flatMap(List::stream);
  }

  boolean isFinished() {
    return pieces.isEmpty();
  }

  boolean isHeld() {
    return failure != null && failure.kind() == Failed.Kind.HOLD;
  }

  void fail(Failed verdict) {
    failure = verdict;
    failedAlone = piece().size() == 1;
    failures++;
    crashes = verdict.kind() == Failed.Kind.CRASHED ? crashes + 1 : 0;
    if (crashes >= CRASHES_BEFORE_HALVING) {
      halve();
    }
  }

  void halve() {
    splitAt((piece().size() + 1) / 2);
  }

  /// Makes the first `count` records of the current piece a piece of their own.
  void splitAt(int count) {
    if (count < piece().size()) {
      var whole = pieces.removeFirst();
      pieces.addFirst(whole.subList(count, whole.size()));
      pieces.addFirst(whole.subList(0, count));
      crashes = 0;
    }
  }

  List<Entry<T>> finishPiece() {
    forgetFailures();
    return pieces.removeFirst();
  }

  void forgetFailures() {
    failure = null;
    failures = 0;
    crashes = 0;
    notBefore = 0;
  }
}
