package weir.bench.rig;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/// A flight recording of Weir's process. Closing it, after the process, prints where the time went.
record Profile(Path file) implements AutoCloseable {
  private static final int SHOWN = 20;

  String jvmOption() {
    return "-XX:StartFlightRecording:settings=profile,dumponexit=true,filename=" + file;
  }

  @Override
  public void close() throws IOException {
    Multiset<String> threads = HashMultiset.create();
    Multiset<String> innermost = HashMultiset.create();
    Multiset<String> own = HashMultiset.create();
    try (var recording = new RecordingFile(file)) {
      while (recording.hasMoreEvents()) {
        var event = recording.readEvent();
        if (event.getEventType().getName().equals("jdk.ExecutionSample")) {
          var frames = event.getStackTrace().getFrames().stream().map(Profile::name).toList();
          var thread = String.valueOf(event.getThread("sampledThread").getJavaName());
          threads.add(thread.replaceAll("\\d+", "N"));
          innermost.add(frames.getFirst());
          own.add(frames.stream().filter(f -> f.startsWith("weir.")).findFirst().orElse("(none)"));
        }
      }
    }
    System.err.printf("%n%s: %d samples of Java code%n", file, threads.size());
    print("Threads", threads);
    print("Innermost frames", innermost);
    print("Innermost frames of Weir's own", own);
  }

  private static String name(RecordedFrame frame) {
    return frame.getMethod().getType().getName() + "." + frame.getMethod().getName();
  }

  private static void print(String title, Multiset<String> samples) {
    System.err.println(title);
    Multisets.copyHighestCountFirst(samples).entrySet().stream()
        .limit(SHOWN)
        .forEach(entry ->
            System.err.printf(
                "%6.1f%%  %s%n", 100.0 * entry.getCount() / samples.size(), entry.getElement()));
  }
}
