package weir.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.record.Partition;
import weir.record.StoredRecord;
import weir.store.Order;
import weir.store.RecordKey;
import weir.store.Selection;
import weir.store.sqlite.SqliteRecordStore;
import weir.value.Bytes;

class FrontierTest {
  @Test
  void leavingOutFarSourcesChangesNoPage(@TempDir Path folder) {
    var random = new Random(7);
    var sources = new ArrayList<Selection.Source>();
    var records = new ArrayList<StoredRecord>();
    for (int source = 0; source < 150; source++) {
      int first = random.nextInt(100);
      int span = random.nextInt(25);
      sources.add(new Selection.Source("s" + source, at(first), at(first + span), null));
      // As after deletions, a source may have no record at its ends, or none at all.
      for (int left = random.nextInt(4); left > 0; left--) {
        var time = at(first + random.nextInt(span + 1));
        var position = new Partition("topic", 0).at(records.size());
        records.add(
            new StoredRecord(
                "r" + records.size(),
                "s" + source,
                null,
                Bytes.utf8("{\"n\":1}"),
                time,
                time,
                0,
                position,
                1));
      }
    }
    try (var store = SqliteRecordStore.open(folder.resolve("records.db"))) {
      store.write(records);
      for (int walk = 0; walk < 12; walk++) {
        var order = walk % 2 == 0 ? Order.OLDEST_FIRST : Order.NEWEST_FIRST;
        var frontier = new Frontier(sources, order);
        var selection =
            Selection.of(sources)
                .between(
                    walk < 4 ? null : at(random.nextInt(50)),
                    walk < 4 ? null : at(60 + random.nextInt(60)));
        int limit = 1 + random.nextInt(12);
        RecordKey after = null;
        do {
          var expected = store.page(selection, order, after, limit);
          assertThat(frontier.page(store, selection, after, limit)).isEqualTo(expected);
          after = expected.next();
        } while (after != null);
      }
    }
  }

  private static Instant at(int millis) {
    return Instant.ofEpochMilli(millis);
  }
}
