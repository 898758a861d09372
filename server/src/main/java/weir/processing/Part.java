package weir.processing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import weir.catalog.Lease;
import weir.catalog.Ledger;
import weir.log.Slice;
import weir.log.Writer;
import weir.pipeline.PipelineVersions.Versioned;

/// One partition's share of a batch, cleaned with one version of the rules.
final class Part {
  private final Lease lease;
  private final Slice slice;
  private final Versioned rules;
  private final List<Item> items;

  Part(Lease lease, Slice slice, Versioned rules, Instant now) {
    this.lease = lease;
    this.slice = slice;
    this.rules = rules;
    this.items = new ArrayList<>(slice.messages().size());
    var cleaner = new Cleaner(rules, now);
    for (var message : slice.messages()) {
      items.add(cleaner.clean(message));
    }
  }

  /// Whether an earlier holder's claim covers it, and so has fixed its rules.
  boolean isRedo() {
    return slice.from() < lease.claimEnd();
  }

  Part cleanedWith(Versioned newer, Instant now) {
    return new Part(lease, slice, newer, now);
  }

  Ledger.Range range() {
    return new Ledger.Range(lease, slice.next(), slice.leaderEpoch(), slice.lost());
  }

  /// A redo may come in smaller slices than its claim, and speaks for all of that.
  Writer writer() {
    return new Writer(
        lease.partition().toString(), lease.epoch(), Math.max(slice.next(), lease.claimEnd()));
  }

  Versioned rules() {
    return rules;
  }

  List<Item> items() {
    return items;
  }
}
