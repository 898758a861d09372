package weir.log.kafka;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import weir.backup.HeldFile;

/// Holds the files of a running broker as a hard kill would leave them.
///
/// Segments are only appended to and checkpoints only replaced, so an open file and its length are
/// a copy. A batch that is cut in two was never confirmed, and Kafka drops it at its next start.
final class BrokerFiles {
  private static final int ATTEMPTS = 100;

  /// Files on their way in or out, and all that Kafka can make again from the segments. Without its
  /// recovery points it does so for every segment.
  private static final Pattern NEEDLESS =
      Pattern.compile(
          ".*(index|\\.snapshot|\\.lock|\\.tmp|\\.part|\\.deleted|-delete/.*)"
              + "|recovery-point-offset-checkpoint");

  private BrokerFiles() {}

  static Map<Path, HeldFile> hold(Path logs) throws IOException {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      var held = new HashMap<Path, HeldFile>();
      boolean whole = false;
      try {
        var files = list(logs);
        for (var file : files) {
          held.put(file, new HeldFile(file));
        }
        whole = !ownTopicHasGrown(held) && list(logs).equals(files);
        if (whole) {
          return held;
        }
      } catch (NoSuchFileException _) {
        // Trimmed or compacted just now.
      } finally {
        if (!whole) {
          IOUtils.closeQuietly(held.values().toArray(HeldFile[]::new));
        }
      }
    }
    throw new IOException("the broker's files never stood still");
  }

  /// Kafka's own topics come first. They speak of the others (offsets, open transactions), so they
  /// must be the same before and after those are measured.
  private static List<Path> list(Path logs) throws IOException {
    try (var files = Files.walk(logs, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> !NEEDLESS.matcher(logs.relativize(file).toString()).matches())
          .sorted(
              Comparator.comparing((Path file) -> !isOfOwnTopic(file))
                  .thenComparing(Comparator.naturalOrder()))
          .toList();
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private static boolean ownTopicHasGrown(Map<Path, HeldFile> held) throws IOException {
    for (var file : held.entrySet()) {
      if (isOfOwnTopic(file.getKey()) && file.getValue().hasGrown()) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOfOwnTopic(Path file) {
    return file.getName(file.getNameCount() - 2).toString().startsWith("__");
  }
}
