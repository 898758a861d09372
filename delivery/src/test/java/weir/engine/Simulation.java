package weir.engine;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Function;
import weir.engine.Parcel.Lane;
import weir.value.Bytes;

/// Runs a [Scheduler] against an API and a clock that are only functions, and holds every call to
/// the limits of its [Pace].
final class Simulation {
  /// A record, as the simulated API sees it.
  record Row(int number, int key, int bytes, boolean isDelete) {}

  record Call(long start, List<Row> rows) {}

  record Answer(Duration takes, Verdict verdict) {}

  private record Flight(long end, Batch<Row> batch, Verdict verdict) {}

  final List<Call> calls = new ArrayList<>();
  final List<Outcome<Row>> outcomes = new ArrayList<>();
  final Scheduler<Row> scheduler;
  long now;

  private final Pace pace;
  private final Function<List<Row>, Answer> api;
  private final PriorityQueue<Flight> flights = new PriorityQueue<>(comparingLong(Flight::end));

  Simulation(Pace pace, long seed, Function<List<Row>, Answer> api) {
    this.pace = pace;
    this.api = api;
    this.scheduler = new Scheduler<>(pace, new SplittableRandom(seed), outcomes::add);
  }

  void offer(Row row) {
    var json = Bytes.of(new byte[row.bytes()]);
    var parcel = new Parcel<>(row, "id", new Lane(row.key(), true), json, json, Instant.EPOCH);
    var request = new Request(Request.Route.SINGLE, Method.POST, URI.create("/"), json, "id");
    scheduler.add(new Item<>(parcel, request, row.isDelete() ? null : json), now);
  }

  void runFor(Duration time) {
    long end = now + time.toNanos();
    runUntil(end);
    now = end;
  }

  void runToTheEnd() {
    runUntil(Long.MAX_VALUE - 1);
  }

  private void runUntil(long end) {
    while (true) {
      for (var batch = scheduler.start(now); batch != null; batch = scheduler.start(now)) {
        begin(batch);
      }
      long next =
          Math.min(scheduler.dueAt(), flights.isEmpty() ? Long.MAX_VALUE : flights.peek().end());
      if (next > end) {
        return;
      }
      now = next;
      if (!flights.isEmpty() && flights.peek().end() == now) {
        var flight = flights.remove();
        scheduler.finish(flight.batch(), flight.verdict(), now);
      }
    }
  }

  private void begin(Batch<Row> batch) {
    var rows = rows(batch);
    var keys = new HashSet<>(rows.stream().map(Row::key).toList());
    assertThat(flights).hasSizeLessThan(pace.concurrency());
    assertThat(flights.stream().flatMap(f -> rows(f.batch()).stream()).map(Row::key).toList())
        .noneMatch(keys::contains);
    if (!calls.isEmpty()) {
      assertThat(now - calls.getLast().start()).isGreaterThanOrEqualTo(pace.spacing().toNanos());
    }
    if (rows.size() > 1) {
      assertThat(rows).hasSizeLessThanOrEqualTo(pace.maxRecords()).noneMatch(Row::isDelete);
      assertThat(rows.stream().mapToLong(row -> row.bytes() + 1).sum())
          .isLessThanOrEqualTo(pace.maxBytes());
      assertThat(!pace.uniqueKeys() || keys.size() == rows.size()).isTrue();
    }
    calls.add(new Call(now, rows));
    var answer = api.apply(rows);
    flights.add(new Flight(now + answer.takes().toNanos(), batch, answer.verdict()));
  }

  private static List<Row> rows(Batch<Row> batch) {
    return batch.items().stream().map(item -> item.parcel().origin()).toList();
  }

  List<Integer> callSizes() {
    return calls.stream().map(call -> call.rows().size()).toList();
  }

  List<Row> deadLetters() {
    return outcomes.stream()
        .filter(outcome -> outcome instanceof Outcome.DeadLetter)
        .map(outcome -> outcome.parcel().origin())
        .toList();
  }
}
