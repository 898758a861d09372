package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.record.Fate.DUPLICATE;
import static weir.record.Fate.STORED;
import static weir.store.Samples.all;
import static weir.store.Samples.copy;
import static weir.store.Samples.own;
import static weir.store.Samples.read;
import static weir.store.Samples.series;
import static weir.store.Samples.withId;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.record.Fate;

/// What every store does with the records that it is given.
public interface WritingContract {
  /// Shared by the tests, each of which keeps to sources of its own.
  RecordStore store();

  @Test
  default void givesBackEveryValueAsItWasWritten() {
    var records =
        series(
            "values",
            "{\"a\":9007199254740993,\"b\":0.1234567890123456789,\"c\":1e400,\"d\":-1.5e-7}",
            "{\"min\":-9223372036854775808,\"over\":9223372036854775808,\"small\":7,\"e\":1e6144}",
            "{\"a.b\":1,\"$x\":2,\"\":3,\"d\":{\"$date\":5},\"r\":{\"$ref\":1,\"$id\":2}}",
            "{\"nul\":\"a\\u0000b\",\"face\":\"\\ud83d\\ude00\",\"é\\\"\\n\":\"\\\\\\t\"}",
            "{\"_id\":1,\"source\":\"x\",\"recordId\":\"r\",\"l\":[[],{},null,true,false]}",
            "{\"a\":12}",
            "{\"a\":".repeat(64) + "1" + "}".repeat(64),
            "{\"zeros\":[" + "0,".repeat(524_000) + "0]}");

    assertThat(store().write(records)).containsOnly(STORED);
    assertThat(read(store(), all("values"))).isEqualTo(records);
  }

  @Test
  default void tellsARedeliveryFromADuplicate() {
    var first = own("again", 0, "{\"n\":1}");
    store().write(List.of(first));

    assertThat(store().write(List.of(first, copy(first, 0, 0)))).containsExactly(STORED, DUPLICATE);
    assertThat(read(store(), all("again"))).containsExactly(first);
  }

  @Test
  default void storesTheRecordsAroundADuplicate() {
    var old = own("around", 70, "{\"n\":0}");
    store().write(List.of(old));
    var batch =
        new ArrayList<>(
            IntStream.range(0, 200).mapToObj(i -> own("around", i, "{\"n\":1}")).toList());
    batch.set(70, copy(old, 70, 0));
    batch.add(copy(batch.get(3), 3, 0));

    var fates = store().write(batch);

    assertThat(IntStream.range(0, 201).filter(i -> !fates.get(i).equals(STORED)))
        .containsExactly(70, 200);
    assertThat(fates).containsOnly(STORED, DUPLICATE);
    assertThat(read(store(), all("around"))).hasSize(200).contains(old);
  }

  @Test
  default void aForeignIdIsADuplicateOrAConflictWithinItsSource() {
    var first = withId("é\0id", "foreign", 0, "{\"n\":1}", 11);
    var elsewhere = withId("é\0id", "foreign-2", 0, "{\"n\":2}", 12);

    var fates = store().write(List.of(first, copy(first, 9, 11), copy(first, 8, 12), elsewhere));

    assertThat(fates).element(2).extracting("code").isEqualTo("id_conflict");
    assertThat(List.<Fate>of(fates.get(0), fates.get(1), fates.get(3)))
        .containsExactly(STORED, DUPLICATE, STORED);
    assertThat(read(store(), all("foreign", "foreign-2"))).containsExactly(first, elsewhere);
  }

  @Test
  default void aCopyOfWeirsIdWithAnotherTimeIsADuplicateWhicheverComesFirst() {
    var a = own("twins", 0, "{\"n\":1}");
    var b = own("twins", 1, "{\"n\":2}");
    var c = own("twins", 2, "{\"n\":3}");
    var earlyCopy = copy(b, 50, 5);

    assertThat(store().write(List.of(a, earlyCopy, c, copy(c, 60, 5))))
        .containsExactly(STORED, STORED, STORED, DUPLICATE);
    assertThat(store().write(List.of(b))).containsExactly(DUPLICATE);
    assertThat(store().write(List.of(copy(a, 70, 5), earlyCopy)))
        .containsExactly(DUPLICATE, STORED);
    assertThat(read(store(), all("twins"))).containsExactly(a, c, earlyCopy);
  }

  @Test
  default void aPayloadTooLargeToKeepIsTheOnlyDeadLetterOfItsBatch() {
    var records = series("huge", "{\"t\":\"" + "x".repeat(2 << 20) + "\"}", "{\"n\":1}");

    assertThat(store().write(records).getFirst()).extracting("code").isEqualTo("record_too_large");
    assertThat(read(store(), all("huge"))).containsExactly(records.getLast());
  }

  @Test
  default void findsRecordsByAnyKindOfId() {
    var ours = own("found", 0, "{\"n\":1}");
    var theirs = withId("order-7", "found", 1, "{\"n\":2}", 3);
    store().write(List.of(ours, theirs));

    var found =
        store()
            .find(
                List.of(
                    RecordRef.of(ours),
                    RecordRef.of(theirs),
                    new RecordRef("other", "order-7"),
                    RecordRef.of(own("found", 0, "{}"))));

    assertThat(found).isEqualTo(Map.of(RecordRef.of(ours), ours, RecordRef.of(theirs), theirs));
  }
}
