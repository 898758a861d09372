package weir.store;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.record.SourcePattern;
import weir.record.StoredRecord;
import weir.value.Json;
import weir.value.Numbers;
import weir.where.EventTime;
import weir.where.FieldPath;
import weir.where.Where;

/// Random records and questions get the same answer from every store as from plain Java. The
/// property `weir.seed` draws other ones.
public interface AgreementContract {
  long SEED = Long.getLong("weir.seed", 1);
  FieldPath AT = FieldPath.of("at");

  RecordStore newStore(Duration queryTimeout);

  private static List<StoredRecord> fill(RecordStore store, RandomData random) {
    var records =
        IntStream.range(0, 150).mapToObj(i -> Samples.own("s", i, random.payload())).toList();
    store.write(records);
    return records;
  }

  private static Object value(StoredRecord record, FieldPath field) {
    var value = field.in(Json.read(record.payload()));
    return FieldPath.ABSENT.equals(value) ? null : value;
  }

  @Test
  default void conditionsSelectWhatTheEvaluatorSelectsWithOrWithoutIndexes() {
    var random = new RandomData(SEED);
    try (var store = newStore(TableStore.QUERY_TIMEOUT)) {
      var records = fill(store, random);
      var payloads = records.stream().map(record -> Json.read(record.payload())).toList();
      int telling = 0;
      for (int round = 0; round < 400; round++) {
        if (round == 250) {
          var fields = RandomData.NAMES.stream().map(FieldPath::of);
          store.declareIndexes(
              1, fields.map(f -> new FieldIndex(SourcePattern.ALL, f)).collect(toSet()));
        }
        var text = random.condition(0);
        var where = Where.parse(text);
        var expected =
            IntStream.range(0, records.size())
                .filter(i -> where.matches(payloads.get(i)))
                .mapToObj(records::get)
                .toList();

        assertThat(Samples.read(store, Samples.where("s", text))).as(text).isEqualTo(expected);
        telling += expected.isEmpty() ? 0 : 1;
      }
      assertThat(telling).isGreaterThan(200);
    }
  }

  @Test
  default void aggregatesEqualThoseWorkedOutRecordByRecord() {
    var random = new RandomData(SEED);
    var zones =
        Stream.of("UTC", "+05:45", "Europe/Berlin", "Australia/Lord_Howe").map(ZoneId::of).toList();
    try (var store = newStore(TableStore.QUERY_TIMEOUT)) {
      var records = fill(store, random);
      var selection = Selection.of(List.of(Selection.Source.named("s").withTime(AT)));
      for (var record : records) {
        EventTime.millis(value(record, AT))
            .ifPresent(millis -> {
              var time = Instant.ofEpochMilli(millis);
              if (record.ingestedAt().toEpochMilli() % 3 == 0) {
                assertThat(store.scan(selection.between(time, time.plusMillis(1))))
                    .as("at %s", value(record, AT))
                    .contains(record);
              }
            });
      }
      for (int round = 0; round < 40; round++) {
        var odd = random.field();
        var interval =
            Interval.parse(
                random.oneOf(List.of("1s", "7m", "1h", "5h", "1d", "1w", "1mo")),
                random.oneOf(zones));
        var metrics =
            Stream.of(
                "count",
                "sum:n",
                "avg:n",
                "count:" + odd,
                "min:" + odd,
                "max:" + odd,
                "first:" + odd,
                "last:" + odd);
        var aggregation =
            new Aggregation(metrics.map(Metric::parse).toList(), List.of(random.field()), interval);

        var result = store.aggregate(selection, aggregation);

        var expected = byHand(records, aggregation, odd);
        assertThat(result.rows())
            .as("%s", aggregation)
            .containsExactlyInAnyOrderElementsOf(expected.rows());
        assertThat(result.rows()).extracting(Aggregation.Row::time).isSorted();
        assertThat(result.skipped()).isEqualTo(expected.skipped());
      }
    }
  }

  private static Aggregation.Result byHand(
      List<StoredRecord> records, Aggregation aggregation, FieldPath odd) {
    long skipped = 0;
    var groups = new HashMap<List<Object>, List<StoredRecord>>();
    for (var record : records) {
      var time = EventTime.millis(value(record, AT));
      var group = value(record, aggregation.groupBy().getFirst());
      if (time.isEmpty() || group instanceof List || group instanceof Map) {
        skipped++;
      } else {
        var key = Arrays.asList(aggregation.interval().bucket(time.getAsLong()), group);
        groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(record);
      }
    }
    var rows = new ArrayList<Aggregation.Row>();
    for (var entry : groups.entrySet()) {
      var members = entry.getValue();
      members.sort(
          Comparator.comparingLong((StoredRecord r) -> EventTime.millis(value(r, AT)).getAsLong())
              .thenComparing(StoredRecord::recordId));
      var ns =
          members.stream().map(r -> value(r, FieldPath.of("n"))).filter(Objects::nonNull).toList();
      var odds = members.stream().map(r -> value(r, odd)).filter(Objects::nonNull).toList();
      var addends = decimals(ns);
      var bounds = decimals(odds);
      skipped += ns.size() - addends.size() + odds.size() - bounds.size();
      var sum = addends.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
      var values =
          Arrays.<Object>asList(
              (long) members.size(),
              addends.isEmpty() ? null : Numbers.of(sum),
              addends.isEmpty()
                  ? null
                  : Numbers.of(sum.divide(BigDecimal.valueOf(addends.size()), new MathContext(15))),
              (long) odds.size(),
              bounds.isEmpty() ? null : Numbers.of(bounds.getFirst()),
              bounds.isEmpty() ? null : Numbers.of(bounds.getLast()),
              odds.isEmpty() ? null : odds.getFirst(),
              odds.isEmpty() ? null : odds.getLast());
      rows.add(
          new Aggregation.Row(
              (Instant) entry.getKey().getFirst(), entry.getKey().subList(1, 2), values));
    }
    return new Aggregation.Result(rows, skipped);
  }

  private static List<BigDecimal> decimals(List<Object> values) {
    return values.stream()
        .filter(Number.class::isInstance)
        .map(n -> Numbers.decimal((Number) n))
        .sorted()
        .toList();
  }
}
