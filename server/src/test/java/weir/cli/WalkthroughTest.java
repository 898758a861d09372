package weir.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.docs.Page;
import weir.testing.Installation;
import weir.testing.RealServers;
import weir.testing.WeirProcess;

/// Types a page's commands into a shell, and compares what they print with what the page shows.
/// Only the port differs, and `./weir` runs the classes under test.
class WalkthroughTest {
  private static final String SERVE = "./weir serve\n";
  private static final int PORT = Installation.freePort();

  @TempDir static Path folder;
  private static Run server;

  @BeforeAll
  static void serve() throws IOException {
    RealServers.program("curl");
    var java = new ArrayList<>(WeirProcess.command(List.of()));
    java.add(1, "-Dweir.stdout.columns=120");
    var script =
        java.stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" ", "#!/bin/sh\nexec ", " \"$@\"\n"));
    Files.setPosixFilePermissions(
        Files.writeString(folder.resolve("weir"), script),
        PosixFilePermissions.fromString("rwx------"));
    // On a terminal, curl shows no progress meter.
    Files.writeString(folder.resolve(".curlrc"), "no-progress-meter\n");
    server = shell("exec " + SERVE).start();
    server.awaitOut("Weir is ready");
  }

  @AfterAll
  static void stop() throws Exception {
    if (server != null) {
      server.process().destroyForcibly().waitFor();
    }
  }

  private static Run shell(String commands) throws IOException {
    return Run.of(
            folder, List.of("sh", "-c", "exec 2>&1\n" + commands.replace(":8080", ":" + PORT)))
        .env("CURL_HOME", folder.toString())
        .env("WEIR_PORT", Integer.toString(PORT))
        .env("WEIR_URL", "http://127.0.0.1:" + PORT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/tutorial.md"})
  void theCommandsPrintWhatThePageShows(String page) throws Exception {
    var blocks =
        Page.at(page).blocks().stream().filter(block -> !block.text().startsWith("mvn ")).toList();

    assertThat(blocks).hasSizeGreaterThan(2).first().isEqualTo(new Page.Block("sh", SERVE));
    for (int i = 1; i < blocks.size(); i += 2) {
      var commands = blocks.get(i).text();
      assertThat(shell(commands).finish().out())
          .as(commands)
          .containsPattern(shown(blocks.get(i + 1).text()));
    }
  }

  /// The start of the output, however its columns are padded. An ellipsis stands for any word.
  private static Pattern shown(String output) {
    return Pattern.compile(
        Stream.of(output.strip().split("\\s+"))
            .map(word -> Pattern.quote(word).replace("…", "\\E\\S+\\Q"))
            .collect(joining("\\s*", "\\A", "\\s")));
  }
}
