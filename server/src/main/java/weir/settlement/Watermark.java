package weir.settlement;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import weir.fault.Problem;
import weir.record.Partition;
import weir.record.Position;

/// The last offset of some records in each of their partitions. Its text is the `position` of the
/// API.
public record Watermark(Map<Partition, Long> lastOffsets) {
  private static final Pattern ITEM = Pattern.compile("([\\w-]+):(\\d{1,9}):(\\d{1,18})");

  public static Watermark of(List<Position> positions) {
    var last = new LinkedHashMap<Partition, Long>();
    for (int i = 0; i < positions.size(); i++) {
      var position = positions.get(i);
      if (i + 1 == positions.size()
          || !positions.get(i + 1).partition().equals(position.partition())) {
        last.merge(position.partition(), position.offset(), Math::max);
      }
    }
    return new Watermark(last);
  }

  /// Reads any number of `position` texts as one.
  public static Watermark parse(List<String> texts) {
    var last = new HashMap<Partition, Long>();
    for (var text : Splitter.on(',').omitEmptyStrings().split(String.join(",", texts))) {
      var item = ITEM.matcher(text);
      if (!item.matches()) {
        throw Problem.badParameter(
            "position", "Give position exactly as an ingestion reply had it.");
      }
      last.merge(
          new Partition(item.group(1), Integer.parseInt(item.group(2))),
          Long.parseLong(item.group(3)),
          Math::max);
    }
    return new Watermark(last);
  }

  /// Whether `next`, the first unread offset of each partition, lies beyond all of it.
  public boolean isPassedBy(Map<Partition, Long> next) {
    return lastOffsets.entrySet().stream()
        .allMatch(last -> next.getOrDefault(last.getKey(), 0L) > last.getValue());
  }

  @Override
  public String toString() {
    var text = new StringJoiner(",");
    lastOffsets.forEach((partition, offset) -> text.add(partition.at(offset).toString()));
    return text.toString();
  }
}
