package weir.faults.traffic;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import weir.faults.history.History;
import weir.faults.history.Reply;

/// Tries to catch a stale read: one page is asked for all the time, while records settle into it.
final class Probes {
  /// Well under a page. Each further source is one that the catalog has not seen before.
  private static final int PER_SOURCE = 20;

  private record Page(String source, Set<Long> settled) {}

  private final Calls calls;
  private final Ledger ledger;
  private final Drafts drafts;
  private final Queue<History.Read> reads = new ConcurrentLinkedQueue<>();
  private volatile Page page = new Page("probe-0", Set.of());
  private int sent;

  Probes(Calls calls, Ledger ledger, Drafts drafts) {
    this.calls = calls;
    this.ledger = ledger;
    this.drafts = drafts;
  }

  /// Adds a record to the page, and asks for it the moment it has settled. For one thread.
  void write() throws InterruptedException {
    if (++sent % PER_SOURCE == 0) {
      page = new Page("probe-" + sent, Set.of());
    }
    var before = page;
    var request = ledger.send(drafts.awaited(before.source()), false);
    if (request.acknowledgements().stream().anyMatch(Reply.Acknowledged::settled)) {
      var tag = request.records().getFirst().tag();
      page = new Page(before.source(), Set.copyOf(Sets.union(before.settled(), Set.of(tag))));
      read();
    }
  }

  void read() throws InterruptedException {
    var before = page;
    calls
        .call("GET", "/api/query/records?source=" + before.source(), "")
        .ifPresent(response -> {
          var returned =
              Payloads.JSON
                  .readTree(response.body())
                  .path("records")
                  .valueStream()
                  .map(record -> Payloads.copyOf(record).tag())
                  .collect(toSet());
          boolean cached = response.headers().firstValue("Cache-Status").orElse("").contains("hit");
          reads.add(new History.Read(before.settled(), returned, cached));
        });
  }

  List<History.Read> reads() {
    return List.copyOf(reads);
  }
}
