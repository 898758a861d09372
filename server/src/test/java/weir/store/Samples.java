package weir.store;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import weir.record.Partition;
import weir.record.RecordIds;
import weir.record.StoredRecord;
import weir.value.Bytes;
import weir.value.Json;
import weir.where.Where;

/// Makes records and selections for the stores' tests.
public final class Samples {
  public static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  private static final Partition PARTITION = new Partition("topic", 3);
  private static final AtomicLong OFFSETS = new AtomicLong();
  private static final Random RANDOM = new Random(1);

  private Samples() {}

  /// A record with one of Weir's ids, ingested `millis` after [#START].
  public static StoredRecord own(String source, long millis, String json) {
    var ids = new RecordIds(InstantSource.fixed(START.plusMillis(millis)), RANDOM);
    return withId(ids.reserve(1).id(0, RecordIds.hash(source)), source, millis, json, 0);
  }

  public static StoredRecord withId(
      String id, String source, long millis, String json, long digest) {
    return new StoredRecord(
        id,
        source,
        "batch-" + Math.floorMod(millis, 2),
        Json.write(Json.read(Bytes.utf8(json))),
        START.plusMillis(millis),
        START.plusMillis(millis + 5),
        7,
        PARTITION.at(OFFSETS.incrementAndGet()),
        digest);
  }

  /// The same id at another place on the log.
  public static StoredRecord copy(StoredRecord record, long millis, long digest) {
    return withId(record.recordId(), record.source(), millis, record.payload().toString(), digest);
  }

  /// One record for each payload, a millisecond apart.
  public static List<StoredRecord> series(String source, String... payloads) {
    var records = new ArrayList<StoredRecord>();
    for (var payload : payloads) {
      records.add(own(source, records.size(), payload));
    }
    return records;
  }

  public static Selection all(String... sources) {
    return Selection.of(Arrays.stream(sources).map(Selection.Source::named).toList());
  }

  public static Selection where(String source, String condition) {
    return all(source).matching(Where.parse(condition));
  }

  /// Returns how many it deleted.
  public static int delete(RecordStore store, Selection selection) {
    int count = 0;
    for (var chunk : store.chunks(selection)) {
      store.delete(chunk);
      count += chunk.size();
    }
    store.scrub();
    return count;
  }

  /// Follows the pages to their end.
  public static List<StoredRecord> walk(
      RecordStore store, Selection selection, Order order, int limit) {
    var page = store.page(selection, order, null, limit);
    var records = new ArrayList<>(page.records());
    while (page.next() != null) {
      page = store.page(selection, order, page.next(), limit);
      records.addAll(page.records());
    }
    return records;
  }

  public static List<StoredRecord> read(RecordStore store, Selection selection) {
    return walk(store, selection, Order.OLDEST_FIRST, 1000);
  }
}
