package weir.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import weir.cache.LatestRecords.Update;
import weir.record.Partition;
import weir.value.Bytes;

/// What every [Cache] does. A cache may be slow, so the tests wait for what they expect to see.
public abstract class CacheContract {
  protected Cache cache;

  protected abstract Cache emptyCache();

  @BeforeEach
  void openCache() {
    cache = emptyCache();
  }

  @AfterEach
  void closeCache() {
    cache.close();
  }

  protected static ConditionFactory patiently() {
    return eventually().ignoreExceptions();
  }

  protected static Update update(String source, int partition, long offset) {
    var position = new Partition("topic", partition).at(offset);
    return new Update(source, position, Bytes.utf8(partition + ":" + offset));
  }

  protected void put(Update... updates) {
    cache.latest().put(List.of(updates)).join();
  }

  protected void awaitLatest(String source, String envelope) {
    patiently()
        .untilAsserted(() -> assertThat(cache.latest().get(source)).contains(Bytes.utf8(envelope)));
  }

  /// Waits until all earlier updates have been applied or passed over.
  private void settle(long mark) {
    put(update("mark", 0, mark));
    awaitLatest("mark", "0:" + mark);
  }

  @Test
  void showsTheLastRecordOfEachSource() {
    put(update("a", 0, 9), update("датчик {1}", 0, 10), update("a", 0, 11));

    awaitLatest("a", "0:11");
    awaitLatest("датчик {1}", "0:10");
    assertThat(cache.latest().get("other")).isEmpty();
  }

  @Test
  void neverGoesBackWithinAPartitionEvenAfterShowingAnother() {
    put(update("a", 0, 10));
    put(update("a", 1, 3));
    put(update("a", 0, 9));
    settle(1);

    assertThat(cache.latest().get("a")).contains(Bytes.utf8("1:3"));
  }

  @Test
  void takesALowOffsetFromATopicThatWasMadeAgain() {
    put(update("a", 0, 10));
    put(new Update("a", new Partition("new", 0).at(0), Bytes.utf8("fresh")));

    awaitLatest("a", "fresh");
  }

  @Test
  void endsOnTheHighestOffsetWhateverOrderThreadsArriveIn() {
    IntStream.range(0, 5_000)
        .parallel()
        .mapToObj(i -> cache.latest().put(List.of(update("a", 0, i * 7L % 5_000))))
        .toList()
        .forEach(CompletableFuture::join);
    settle(1);

    assertThat(cache.latest().get("a")).contains(Bytes.utf8("0:4999"));
  }

  @Test
  void forgetsADoomedRecordForGood() {
    put(update("a", 0, 5));
    settle(1);
    cache.latest().forget("a", _ -> false);
    assertThat(cache.latest().get("a")).isPresent();

    cache.latest().forget("a", _ -> true);
    put(update("a", 0, 4), update("a", 0, 5));
    settle(2);

    assertThat(cache.latest().get("a")).isEmpty();
  }

  @Test
  void keepsARecordThatArrivesWhileAnOlderOneIsBeingForgotten() {
    put(update("a", 0, 5));
    settle(1);

    cache
        .latest()
        .forget(
            "a",
            _ -> {
              put(update("a", 0, 6));
              settle(2);
              return true;
            });

    assertThat(cache.latest().get("a")).contains(Bytes.utf8("0:6"));
  }

  @Test
  void givesAPageBackUnderItsOwnKeyOnly() {
    cache.pages().put("huge", Bytes.of(new byte[PageCache.LARGEST_PAGE_BYTES + 1]));
    cache.pages().put("key", Bytes.utf8("[page]").slice(1, 5));

    patiently().until(() -> cache.pages().get("key").orElseThrow().toString().equals("page"));
    assertThat(cache.pages().get("Key")).isEmpty();
    assertThat(cache.pages().get("huge")).isEmpty();
  }

  @Test
  void keepsOnlySoManyPages() {
    var megabyte = Bytes.of(new byte[1 << 20]);
    for (int i = 0; i < 80; i++) {
      cache.pages().put("page " + i, megabyte);
      // The answer comes after the write, so that writes do not pile up and get dropped.
      var _ = cache.latest().get("any");
    }

    var kept = IntStream.range(0, 80).filter(i -> cache.pages().get("page " + i).isPresent());
    assertThat(kept.count()).isBetween(10L, 64L);
  }
}
