package weir.query;

import com.google.common.base.Splitter;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import weir.fault.Problem;
import weir.log.Subscription;
import weir.record.Partition;

/// How far a tail has come in each partition of the raw topic. Its text is an event's id, so it is
/// kept short: the topic's id, then the offsets in the order of their partitions.
final class Bookmark {
  private static final Pattern TEXT = Pattern.compile("([\\w-]*+)((?::(?:-1|[0-9]{1,18}))*+)");

  private final TreeMap<Integer, Long> next = new TreeMap<>();
  private String topicId = "";

  /// The end of what has settled.
  static Bookmark at(Set<Partition> partitions, Map<Partition, Long> settled) {
    var bookmark = new Bookmark();
    partitions.forEach(one -> bookmark.move(one, settled.getOrDefault(one, Subscription.OLDEST)));
    return bookmark;
  }

  static Bookmark parse(String text) {
    var parts = TEXT.matcher(text);
    if (!parts.matches() || parts.group(2).isEmpty()) {
      throw Problem.badParameter(
          "Last-Event-ID", "Give Last-Event-ID exactly as an event's id had it.");
    }
    var bookmark = new Bookmark();
    bookmark.topicId = parts.group(1);
    for (var offset : Splitter.on(':').omitEmptyStrings().split(parts.group(2))) {
      bookmark.next.put(bookmark.next.size(), Long.parseLong(offset));
    }
    return bookmark;
  }

  /// A partition that it does not know is newer than it is, so all of that lies ahead.
  long next(Partition partition) {
    return partition.topicId().equals(topicId)
        ? next.getOrDefault(partition.number(), Subscription.OLDEST)
        : Subscription.OLDEST;
  }

  void move(Partition partition, long offset) {
    if (!partition.topicId().equals(topicId)) {
      topicId = partition.topicId();
      next.clear();
    }
    next.put(partition.number(), offset);
  }

  @Override
  public String toString() {
    var text = new StringBuilder(topicId);
    for (int number = 0; number <= (next.isEmpty() ? 0 : next.lastKey()); number++) {
      text.append(':').append(next.getOrDefault(number, Subscription.OLDEST));
    }
    return text.toString();
  }
}
