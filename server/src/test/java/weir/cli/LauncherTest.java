package weir.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Runs the real script in a checkout whose `java` and `mvn` only tell how they were called.
class LauncherTest {
  @TempDir Path folder;
  private Path checkout;
  private Path launcher;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.resolve("my checkout");
    Files.createDirectories(checkout.resolve("server/src/main"));
    Files.createFile(checkout.resolve("pom.xml"));
    Files.createFile(checkout.resolve("server/pom.xml"));
    var script = Path.of(System.getProperty("weir.root"), "weir");
    launcher = Files.copy(script, checkout.resolve("weir"), COPY_ATTRIBUTES);
    script("jdk/bin/java", "echo $$; printf '%s\\n' \"$@\"; cat");
    Files.writeString(folder.resolve("jdk/release"), "JAVA_VERSION=\"25.0.1\"\n");
    script(
        "bin/mvn",
        """
        echo Maven speaks; cat; echo built >>builds; [ ! -e broken ] || exit 1
        mkdir -p server/target/lib; touch server/target/weir-server.jar server/target/lib/a.jar\
        """);
  }

  private void script(String name, String body) throws IOException {
    var file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private Run start(Path program, String... args) throws IOException {
    return Run.of(folder, List.of(program.toString()), args)
        .env("JAVA_HOME", folder.resolve("jdk").toString())
        .env("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"))
        .env("WEIR_AOT", "off")
        .env("WEIR_JAVA_OPTS", "-Xmx64m -Dstar=*")
        .stdin("from stdin\n")
        .start();
  }

  private int builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds")).size();
  }

  /// Ages the last build instead of waiting for the clock to move on.
  private void makeStale() throws IOException {
    var builds = checkout.resolve(".launcher");
    var current = builds.resolve(Files.readString(builds.resolve("current")).strip());
    Files.setLastModifiedTime(current.resolve("begun"), FileTime.from(Instant.EPOCH));
  }

  @Test
  void becomesJavaThroughASymlinkAndLeavesArgumentsStdinAndStdoutAlone() throws Exception {
    var link = Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/weir"));

    var run = start(link, "query", "a  b", "*").finish();

    assertThat(run.out().lines())
        .startsWith(String.valueOf(run.process().pid()))
        .contains("-Xmx64m", "-Dstar=*")
        .endsWith("weir.cli.Main", "query", "a  b", "*", "from stdin")
        .doesNotContain("Maven speaks");
    assertThat(run.err()).contains("building", "Maven speaks");
  }

  @Test
  void buildsOnceForManyStartsAndAgainAfterAChange() throws Exception {
    for (var run : List.of(start(launcher), start(launcher), start(launcher))) {
      assertThat(run.finish().exit()).isZero();
    }
    assertThat(start(launcher).finish().err()).isEmpty();
    assertThat(builds()).isEqualTo(1);

    makeStale();
    start(launcher).finish();

    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void keepsTheJarsOfARunningServerAndClearsThemOnceItHasGone() throws Exception {
    script("jdk/bin/java", "printf '%s\\n' \"$@\"; case \"$*\" in *serve) exec sleep 600; esac");
    var server = start(launcher, "serve");
    Path jars;
    try {
      server.awaitOut("weir.cli.Main");
      var classpath = server.out().lines().filter(line -> line.endsWith("/*")).findFirst();
      jars = Path.of(classpath.orElseThrow()).getParent();
      for (int i = 0; i < 2; i++) {
        makeStale();
        start(launcher).finish();
      }
      assertThat(jars.resolve("weir-server.jar")).exists();
    } finally {
      server.process().destroy();
      server.finish();
    }
    makeStale();
    start(launcher).finish();

    assertThat(jars).doesNotExist();
  }

  @Test
  void runsNothingAfterAFailedBuildAndTriesAgainNextTime() throws Exception {
    Files.createFile(checkout.resolve("broken"));
    var failed = start(launcher).finish();
    Files.delete(checkout.resolve("broken"));

    assertThat(failed.exit()).isEqualTo(1);
    assertThat(failed.out()).isEmpty();
    assertThat(start(launcher).finish().exit()).isZero();
  }

  @Test
  void namesAJavaThatIsTooOld() throws Exception {
    Files.delete(folder.resolve("jdk/release"));
    script("jdk/bin/java", "echo 'openjdk version \"1.8.0_402\"' >&2");

    var run = start(launcher).finish();

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("Java 25", "1.8.0_402").hasLineCount(1);
  }

  @Test
  void inAPackageItBuildsNothing() throws Exception {
    var jar = Files.createDirectories(folder.resolve("a package/lib")).resolve("weir-server.jar");
    Files.createFile(jar);
    var bin = Files.createDirectories(folder.resolve("a package/bin"));

    var run = start(Files.copy(launcher, bin.resolve("weir"), COPY_ATTRIBUTES), "status").finish();

    assertThat(run.out()).contains(jar.toString());
    assertThat(run.err()).isEmpty();
  }
}
