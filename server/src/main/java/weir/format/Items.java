package weir.format;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import weir.fault.Problem;
import weir.record.Incoming;
import weir.record.Limits;
import weir.value.Bytes;

/// Collects the items of one request, up to the limit on their number.
final class Items {
  /// What an item takes apart from its texts.
  private static final int ITEM_BYTES = 56;

  private final LongConsumer memory;
  private final List<Incoming> items = new ArrayList<>();
  private final boolean keepInvalid;

  Items(boolean keepInvalid, LongConsumer memory) {
    this.memory = memory;
    this.keepInvalid = keepInvalid;
  }

  void add(Incoming item) {
    if (items.size() == Limits.REQUEST_RECORDS) {
      throw Refusals.requestTooLarge("holds more than " + Limits.REQUEST_RECORDS + " records");
    }
    var text =
        switch (item) {
          case Incoming.Valid valid -> valid.key();
          case Incoming.Invalid invalid -> invalid.error();
        };
    memory.accept(ITEM_BYTES + (text == null ? 0 : ITEM_BYTES + 2L * text.length()));
    items.add(item);
  }

  /// Keeps `text` for a dead letter if the sender asked for that, and otherwise throws `fault`.
  void addInvalid(String source, Problem fault, Bytes text) {
    if (!keepInvalid) {
      throw fault;
    }
    boolean truncated = text.length() > Limits.INVALID_LINE_BYTES;
    var kept = truncated ? text.slice(0, Limits.INVALID_LINE_BYTES) : text;
    add(new Incoming.Invalid(source, fault.code(), fault.detail(), kept, truncated));
  }

  void keepFirst(int count) {
    items.subList(count, items.size()).clear();
  }

  List<Incoming> list() {
    return items;
  }
}
