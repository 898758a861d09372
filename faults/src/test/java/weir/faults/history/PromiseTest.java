package weir.faults.history;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.faults.history.Promise.ACCEPTED_MEANS_SAFE;
import static weir.faults.history.Promise.DELIVERED_IN_ORDER;
import static weir.faults.history.Promise.EXACTLY_ONE_FATE;
import static weir.faults.history.Promise.NO_READ_GOES_BACK;
import static weir.faults.history.Promise.ONLY_BAD_DATA_FAILS;
import static weir.faults.history.Promise.STORED_ONCE;
import static weir.faults.history.Promise.WHAT_GOES_IN_COMES_OUT;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import weir.faults.history.History.Copy;
import weir.faults.history.History.Letter;
import weir.faults.history.History.Logged;
import weir.faults.history.History.Read;
import weir.record.Counts;

/// Damages a sound history in one way at a time, to show that each checker can fail.
class PromiseTest {
  private static final Sent FIRST = sent(1, Kind.GOOD);
  private static final Sent SECOND = sent(2, Kind.GOOD);
  private static final Sent INEXACT = sent(3, Kind.INEXACT);
  private static final Sent UNWANTED = sent(4, Kind.UNWANTED);
  private static final Sent REFUSED = sent(5, Kind.GOOD);
  private static final Sent UNKNOWN = sent(6, Kind.GOOD);
  private static final List<Sent> RETRIED = List.of(FIRST, SECOND, INEXACT, UNWANTED);
  private static final UUID OTHER_ID = new UUID(1, 1);

  record Damage(Promise promise, String breach, Consumer<History> harm) {
    @Override
    public String toString() {
      return promise + ": " + breach;
    }
  }

  /// One request that was logged twice and partly delivered twice, one refused, and one unknown.
  private static History sound() {
    var acknowledged =
        new Reply.Acknowledged(RETRIED.stream().map(PromiseTest::id).toList(), false);
    var messages = RETRIED.stream().map(PromiseTest::logged).toList();
    return new History(
        listOf(
            new Request(RETRIED, listOf(new Reply.Unknown("no answer"), acknowledged)),
            new Request(List.of(REFUSED), List.of(new Reply.Refused("overloaded"))),
            new Request(List.of(UNKNOWN), List.of(new Reply.Unknown("no answer")))),
        Lists.newArrayList(Iterables.concat(messages, messages)),
        listOf(copy(FIRST), copy(SECOND)),
        listOf(new Letter(INEXACT.tag(), "inexact", Kind.INEXACT_FIELD)),
        new HashMap<>(Map.of("s", new Counts(2, 3, 2, 1, 0))),
        listOf(new Read(Set.of(1L), Set.of(1L, 2L), true)),
        listOf(copy(FIRST), copy(SECOND), copy(FIRST), copy(SECOND)));
  }

  static List<Damage> damages() {
    var altered = new Copy(FIRST.tag(), id(FIRST), -1);
    var renamed = new Copy(FIRST.tag(), OTHER_ID, FIRST.fingerprint());
    var goodLetter = new Letter(FIRST.tag(), "timeout", null);
    return List.of(
        new Damage(
            ACCEPTED_MEANS_SAFE,
            "acknowledged, but not on the log",
            h -> h.log().removeIf(logged(SECOND)::equals)),
        new Damage(
            ACCEPTED_MEANS_SAFE, "refused, but on the log", h -> h.log().add(logged(REFUSED))),
        new Damage(EXACTLY_ONE_FATE, "0 fates", h -> h.log().add(logged(UNKNOWN))),
        new Damage(EXACTLY_ONE_FATE, "2 fates", h -> h.deadLetters().add(goodLetter)),
        new Damage(
            EXACTLY_ONE_FATE,
            "has a fate, but is not on the log",
            h -> h.stored().add(copy(UNKNOWN))),
        new Damage(
            EXACTLY_ONE_FATE, "miscounted", h -> h.counts().put("s", new Counts(3, 2, 2, 1, 0))),
        new Damage(STORED_ONCE, "stored twice", h -> h.stored().add(renamed)),
        new Damage(
            STORED_ONCE,
            "a dead letter twice",
            h -> h.deadLetters().add(h.deadLetters().getFirst())),
        new Damage(
            STORED_ONCE,
            "a retry got other ids",
            h -> answer(h, new Reply.Acknowledged(Collections.nCopies(4, OTHER_ID), false))),
        new Damage(
            ONLY_BAD_DATA_FAILS,
            "a dead letter through no fault",
            h -> h.deadLetters().add(goodLetter)),
        new Damage(ONLY_BAD_DATA_FAILS, "never stored", h -> h.stored().removeLast()),
        new Damage(
            ONLY_BAD_DATA_FAILS, "stored against the rules", h -> h.stored().add(copy(UNWANTED))),
        new Damage(ONLY_BAD_DATA_FAILS, "wrongly answered", h -> answer(h, new Reply.Wrong("500"))),
        new Damage(
            WHAT_GOES_IN_COMES_OUT,
            "exported, but not as it was sent",
            h -> h.stored().set(0, altered)),
        new Damage(
            WHAT_GOES_IN_COMES_OUT,
            "delivered, but not as it was sent",
            h -> h.delivered().set(0, altered)),
        new Damage(
            WHAT_GOES_IN_COMES_OUT,
            "does not name the field",
            h -> h.deadLetters().set(0, new Letter(INEXACT.tag(), "inexact", null))),
        new Damage(
            NO_READ_GOES_BACK,
            "a stale page",
            h -> h.reads().add(new Read(Set.of(1L, 2L), Set.of(1L), true))),
        new Damage(
            DELIVERED_IN_ORDER,
            "never delivered",
            h -> h.delivered().removeIf(copy(FIRST)::equals)),
        new Damage(
            DELIVERED_IN_ORDER,
            "delivered, but not stored for delivery under this id",
            h -> h.delivered().set(2, renamed)),
        new Damage(DELIVERED_IN_ORDER, "out of order", h -> h.delivered().removeFirst()),
        new Damage(
            DELIVERED_IN_ORDER,
            "an older record is the last word",
            h -> h.delivered().removeLast()));
  }

  @ParameterizedTest
  @EnumSource
  void aSoundHistoryKeepsEachPromise(Promise promise) {
    assertThat(promise.breachesIn(sound())).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("damages")
  void aCheckerFindsTheDamage(Damage damage) {
    var history = sound();

    damage.harm().accept(history);

    assertThat(damage.promise().breachesIn(history))
        .anyMatch(breach -> breach.startsWith(damage.breach()));
  }

  private static void answer(History history, Reply reply) {
    history.requests().getFirst().replies().add(reply);
  }

  private static Sent sent(long tag, Kind kind) {
    return new Sent(tag, "s", "s/key", kind, 100 + tag);
  }

  private static UUID id(Sent sent) {
    return new UUID(0, sent.tag());
  }

  private static Logged logged(Sent sent) {
    return new Logged(sent.tag(), id(sent));
  }

  private static Copy copy(Sent sent) {
    return new Copy(sent.tag(), id(sent), sent.fingerprint());
  }

  @SafeVarargs
  private static <T> List<T> listOf(T... items) {
    return Lists.newArrayList(items);
  }
}
