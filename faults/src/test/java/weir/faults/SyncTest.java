package weir.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import com.google.common.base.Splitter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.testing.Api;
import weir.testing.RealServers;
import weir.testing.WeirProcess;

/// A kill leaves the page cache whole, so only the system calls can show that a power cut would
/// lose nothing.
class SyncTest {
  private static final Pattern READY = Pattern.compile("Weir is ready at (\\S+)");
  private static final String SEGMENT = "\\(\\d+<[^>]*/raw-data-ingested-0/\\d+\\.log>";

  /// Each line of a trace starts with its thread. A call during which another thread is traced is
  /// shown in two parts.
  private static final Pattern SYNC_RETURNED =
      Pattern.compile(
          "(?ms)^(\\d+) +f(?:data)?sync"
              + SEGMENT
              + "(?:| <unfinished.*?^\\1 +<\\.\\.\\. \\w+ resumed>)\\) += 0");

  private static final int REQUESTS = 5;

  @TempDir Path folder;

  @Test
  void theEmbeddedLogIsSyncedAfterEachWriteAndBeforeIts202() throws Exception {
    var trace = folder.resolve("trace");
    var output = folder.resolve("output");
    var command =
        new ArrayList<>(
            List.of(
                RealServers.program("strace").toString(),
                "-f",
                "--seccomp-bpf",
                "-y",
                "-s200",
                "-o",
                trace.toString(),
                "-e",
                "trace=write,writev,fsync,fdatasync"));
    command.addAll(
        WeirProcess.command(
            List.of("serve", "--port", "0", "--data", folder.resolve("data").toString())));
    var strace =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      eventually().until(() -> !strace.isAlive() || READY.matcher(Files.readString(output)).find());
      var ready = READY.matcher(Files.readString(output));
      assertThat(ready.find()).as(Files.readString(output)).isTrue();
      var api = new Api(URI.create(ready.group(1)), null);
      for (int i = 0; i < REQUESTS; i++) {
        api.post("/api/ingestion/sources/traced", "{\"n\":1}").expect(202);
      }
    } finally {
      strace.children().forEach(ProcessHandle::destroyForcibly);
      strace.waitFor();
    }

    var beforeEachReply = Splitter.on("\"HTTP/1.1 202").splitToList(Files.readString(trace));
    assertThat(beforeEachReply).hasSize(REQUESTS + 1);
    for (var calls : beforeEachReply.subList(0, REQUESTS)) {
      var writes = Pattern.compile("writev?" + SEGMENT).matcher(calls).results().toList();
      assertThat(writes).isNotEmpty();
      assertThat(calls.substring(writes.getLast().end())).containsPattern(SYNC_RETURNED);
    }
  }
}
