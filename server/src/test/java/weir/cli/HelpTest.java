package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.testing.RealServers;

/// What the program says of itself, which needs no server.
class HelpTest {
  private static final String COMPLETE =
      """
      . ./script
      COMP_WORDS=(weir "$@") COMP_CWORD=$# COMP_LINE="weir $*"
      _complete_weir
      echo "${COMPREPLY[@]}"
      """;

  @TempDir Path folder;

  private Run weir(String... args) throws Exception {
    return Run.weir(folder, "", args).finish();
  }

  @Test
  void theVersionIsOneLineOnStdout() throws Exception {
    var run = weir("--version");

    assertThat(run.exit()).isZero();
    assertThat(run.out()).startsWith("weir ").hasLineCount(1);
    assertThat(run.err()).isEmpty();
  }

  @Test
  void misuseLeavesStdoutEmpty() throws Exception {
    for (var run : List.of(weir(), weir("bakup"), weir("restore", "file"))) {
      assertThat(run.exit()).isEqualTo(Exit.MISUSE);
      assertThat(run.out()).isEmpty();
      assertThat(run.err()).isNotEmpty();
    }
  }

  @Test
  void bashCompletesCommandsAndOptions() throws Exception {
    Files.writeString(folder.resolve("script"), weir("completion").out());

    assertThat(completed("ba")).isEqualTo("backup");
    assertThat(completed("dlq", "re")).isEqualTo("replay");
    assertThat(completed("serve", "--mon")).isEqualTo("--mongodb");
    assertThat(completed("serve", "--log-level", "")).containsIgnoringCase("debug");
  }

  private String completed(String... words) throws Exception {
    var bash = List.of(RealServers.program("bash").toString(), "-c", COMPLETE, "bash");
    return Run.of(folder, bash, words).finish().out().strip();
  }
}
