package weir.delivery;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import weir.log.Writer;

/// Finds, in one partition of `processed-data`, the late writes of a worker that had lost its raw
/// partition. Its successor writes the same records again, so leaving these out loses nothing,
/// while delivering them could make an older record a key's last word.
final class Fences {
  private record Takeover(long offset, Writer writer) {}

  private final Map<String, Writer> newest = new HashMap<>();

  /// As of the saved position, which is where a restart needs them.
  private final Map<String, Writer> saved = new TreeMap<>();

  private final ArrayDeque<Takeover> unsaved = new ArrayDeque<>();

  /// Takes what [#upTo] gave.
  Fences(String text) {
    text.lines()
        .flatMap(line -> Writer.parse(line).stream())
        .forEach(writer -> saved.put(writer.partition(), writer));
    newest.putAll(saved);
  }

  boolean admits(Writer writer, long offset) {
    var known = newest.get(writer.partition());
    if (known != null && writer.epoch() == known.epoch()) {
      return true;
    }
    // An old epoch on a later batch is no straggler: the catalog was restored or replaced.
    if (known != null && writer.epoch() < known.epoch() && writer.batchEnd() <= known.batchEnd()) {
      return false;
    }
    newest.put(writer.partition(), writer);
    unsaved.add(new Takeover(offset, writer));
    return true;
  }

  /// What a reader that starts at `position` has to know. Positions must not go back.
  String upTo(long position) {
    while (!unsaved.isEmpty() && unsaved.getFirst().offset() < position) {
      var writer = unsaved.removeFirst().writer();
      saved.put(writer.partition(), writer);
    }
    return saved.values().stream().map(Writer::toString).collect(joining("\n"));
  }
}
