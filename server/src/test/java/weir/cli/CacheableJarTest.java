package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class CacheableJarTest {
  @Test
  void everyClassOfTheCopyIsNewEnoughAndPassesTheVerifier(@TempDir Path folder) throws Exception {
    var original =
        Path.of(CommandLine.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    var copy = folder.resolve("copy.jar");

    CacheableJar.main(new String[] {original.toString(), copy.toString()});

    try (var jar = FileSystems.newFileSystem(copy);
        var files = Files.list(jar.getPath("picocli"))) {
      assertThat(files.toList())
          .hasSizeGreaterThan(100)
          .allSatisfy(file -> {
            var parsed = ClassFile.of().parse(file);
            assertThat(parsed.majorVersion()).isEqualTo(ClassFile.JAVA_8_VERSION);
            assertThat(ClassFile.of().verify(parsed)).isEmpty();
          });
    }
  }
}
