package weir.store;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.store.Samples.START;
import static weir.store.Samples.all;
import static weir.store.Samples.own;
import static weir.store.Samples.read;
import static weir.store.Samples.series;
import static weir.store.Samples.walk;
import static weir.store.Samples.where;
import static weir.store.Samples.withId;

import com.google.common.collect.Iterators;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.record.SourcePattern;
import weir.record.StoredRecord;
import weir.where.FieldPath;

/// How every store selects, pages, indexes and deletes.
public interface ReadingContract {
  RecordStore store();

  RecordStore newStore(Duration queryTimeout);

  private static List<StoredRecord> sorted(List<StoredRecord> records, Order order) {
    return records.stream().sorted(Comparator.comparing(RecordKey::of, order.keys())).toList();
  }

  private static List<StoredRecord> numbered(String source, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> own(source, i, "{\"n\":" + i % 10 + "}"))
        .toList();
  }

  @Test
  default void recordsThatShareATimeAndEvenAnIdAreEachPagedOnce() {
    var records =
        IntStream.range(0, 120)
            .mapToObj(i -> withId("id" + i / 2, "tie" + i % 2, 0, "{\"n\":1}", 1))
            .toList();
    store().write(records);

    for (var order : Order.values()) {
      for (int limit : new int[] {50, 15}) {
        assertThat(walk(store(), all("tie0", "tie1"), order, limit))
            .isEqualTo(sorted(records, order));
      }
      assertThat(store().page(all("tie0", "tie1"), order, null, 120).next()).isNull();
    }
  }

  @Test
  default void pagesMergeManySourcesInOrder() {
    var random = new Random(2);
    var records =
        IntStream.range(0, 200)
            .mapToObj(_ -> own("many" + random.nextInt(60), random.nextInt(150) - 75, "{\"n\":1}"))
            .toList();
    store().write(records);
    var sources = new ArrayList<Selection.Source>();
    sorted(records, Order.OLDEST_FIRST).stream()
        .collect(groupingBy(StoredRecord::source))
        .forEach((name, its) ->
            sources.add(
                new Selection.Source(
                    name, its.getFirst().ingestedAt(), its.getLast().ingestedAt(), null)));

    for (var order : Order.values()) {
      assertThat(walk(store(), Selection.of(sources), order, 23)).isEqualTo(sorted(records, order));
    }
  }

  @Test
  default void aPageOfLargeRecordsEndsEarlyAndLosesNone() {
    var payload = "{\"t\":\"" + "x".repeat(1_000_000) + "\"}";
    var records = IntStream.range(0, 10).mapToObj(i -> own("large", i, payload)).toList();
    store().write(records);

    assertThat(store().page(all("large"), Order.OLDEST_FIRST, null, 50).records()).hasSize(8);
    assertThat(read(store(), all("large")).equals(records)).isTrue();
    assertThat(store().scan(all("large"))).extracting(RecordKey::of).hasSize(10).isSorted();
  }

  @Test
  default void fromIsInclusiveAndToIsExclusive() {
    var records = numbered("window", 0, 6);
    store().write(records);
    var selection = all("window").between(START.plusMillis(1), START.plusMillis(4));

    assertThat(read(store(), selection)).isEqualTo(records.subList(1, 4));
    assertThat(read(store(), selection.between(START.plusNanos(1), START.plusNanos(1_000_001))))
        .containsExactly(records.get(1));
    assertThat(read(store(), selection.inBatch("batch-0"))).containsExactly(records.get(2));
    assertThat(read(store(), all())).isEmpty();
    assertThat(store().count(all())).isZero();
  }

  @Test
  default void valuesCompareOnlyWithinTheirType() {
    var records =
        series(
            "typed",
            "{\"v\":1}",
            "{\"v\":\"1\"}",
            "{\"v\":true}",
            "{\"v\":[1]}",
            "{\"v\":{\"x\":1}}",
            "{\"v.x\":1}");
    store().write(records);

    assertThat(read(store(), where("typed", "v = 1"))).containsExactly(records.get(0));
    assertThat(read(store(), where("typed", "v > 0"))).containsExactly(records.get(0));
    assertThat(read(store(), where("typed", "v.x = 1"))).containsExactly(records.get(4));
    assertThat(read(store(), where("typed", "`v.x` = 1"))).containsExactly(records.get(5));
  }

  @Test
  default void theLargestConditionThatParsesAlsoRuns() {
    store().write(numbered("limits", 0, 3));
    var deep =
        "$not(n = 9 or n >= 0 and ".repeat(16) + "1 in " + "`$`.".repeat(63) + "z" + ")".repeat(16);
    var wide = "n = 2" + " or 0.5 in n".repeat(499);

    assertThat(store().count(where("limits", deep))).isZero();
    assertThat(read(store(), where("limits", wide))).hasSize(1);
  }

  @Test
  default void aScanCrossesChunksAndStretchesWithNoMatch() {
    var records = new ArrayList<>(numbered("long", 0, 10_050));
    records.add(own("long", 20_000, "{\"n\":\"rare\"}"));
    store().write(records);

    assertThat(store().scan(all("long"))).containsExactlyElementsOf(records);
    assertThat(store().scan(where("long", "n = 'rare'"))).containsExactly(records.getLast());
  }

  @Test
  default void deletesWhatItIsGivenAndNoMore() {
    store().write(numbered("doomed", 0, 100));
    store().write(numbered("doomed-not", 0, 10));

    assertThat(Samples.delete(store(), where("doomed", "n < 3"))).isEqualTo(30);

    assertThat(store().count(where("doomed", "n < 3"))).isZero();
    assertThat(store().count(all("doomed", "doomed-not"))).isEqualTo(80);
  }

  @Test
  default void anIndexCoversRecordsFromBeforeDuringAndAfterItsBuild() {
    var index = Set.of(new FieldIndex(new SourcePattern("s*"), FieldPath.of("n")));
    try (var store = newStore(TableStore.QUERY_TIMEOUT)) {
      store.write(numbered("s", 0, 300));
      store.write(numbered("s-2", 0, 10));
      var building = CompletableFuture.runAsync(() -> store.declareIndexes(2, index));
      for (int i = 1; i <= 5; i++) {
        store.write(IntStream.range(0, 10).mapToObj(_ -> own("s", -1, "{\"n\":3}")).toList());
        assertThat(store.count(where("s", "n = 3"))).isEqualTo(30 + 10 * i);
      }
      building.join();
      store.declareIndexes(1, Set.of());
      store.write(numbered("s", 300, 310));
      assertThat(read(store, where("s", "n = 3"))).hasSize(81);
      assertThat(read(store, where("s-2", "n in [3, 4, 3]"))).hasSize(2);

      store.declareIndexes(3, Set.of());
      store.write(numbered("s", 310, 320));
      store.declareIndexes(4, index);
      assertThat(Samples.delete(store, where("s", "n = 3"))).isEqualTo(82);
    }
  }

  @Test
  default void aScanGoesOnWithoutAnIndexThatIsDroppedUnderIt() {
    try (var store = newStore(TableStore.QUERY_TIMEOUT)) {
      store.declareIndexes(1, Set.of(new FieldIndex(new SourcePattern("s"), FieldPath.of("n"))));
      store.write(IntStream.range(0, 2100).mapToObj(i -> own("s", i, "{\"n\":3}")).toList());
      var scan = store.scan(where("s", "n = 3")).iterator();
      scan.next();

      store.declareIndexes(2, Set.of());

      assertThat(Iterators.size(scan)).isEqualTo(2099);
    }
  }

  @Test
  default void aQueryOverItsTimeIsCutOffAndWritesGoOn() {
    try (var store = newStore(Duration.ofMillis(1))) {
      store.write(numbered("s", 0, 3000));
      var slow = where("s", "n < 0" + " or n > 10.5".repeat(400));

      assertThatThrownBy(() -> store.count(slow)).extracting("code").isEqualTo("query_too_slow");
      assertThat(store.write(numbered("s", 3000, 3001))).hasSize(1);
    }
  }
}
