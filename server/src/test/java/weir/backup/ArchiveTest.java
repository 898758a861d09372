package weir.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.testing.Eventually.eventually;

import com.google.common.collect.Maps;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.concurrent.VirtualThreads;
import weir.fault.BadSetup;
import weir.fault.Problem;

class ArchiveTest {
  private static final Map<String, String> FILES =
      Map.of("store/records.db", "records", "log/logs/" + "t".repeat(200) + "-0/0.log", "");

  @TempDir Path folder;

  @Test
  void holdsAFileAsItWasWhenItWasOpened() throws IOException {
    var file = Files.writeString(folder.resolve("segment"), "before");
    try (var snapshot =
        new Snapshot(1, Instant.EPOCH, new TreeMap<>(Map.of("log/a", new HeldFile(file))))) {
      Files.writeString(file, " and after", StandardOpenOption.APPEND);
      Files.delete(file);
      var out = new ByteArrayOutputStream();
      ArchiveWriter.write(snapshot, out);

      assertThat(read(out.toByteArray())).isEqualTo(Map.of("log/a", "before"));
    }
  }

  @Test
  void anArchiveCutAnywhereIsRefused() throws IOException {
    var whole = archive(FILES);

    assertThat(read(whole)).isEqualTo(FILES);
    for (int length = 2; length < whole.length; length++) {
      var cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> read(cut), "%d bytes", length)
          .isInstanceOf(BadSetup.class)
          .hasMessageContaining("cut off");
    }
  }

  @Test
  void noFlippedBitChangesWhatIsRead() throws IOException {
    var whole = archive(FILES);
    int refused = 0;
    for (int bit = 0; bit < whole.length * 8; bit += 3) {
      var flipped = whole.clone();
      flipped[bit / 8] ^= (byte) (1 << bit % 8);
      try {
        // Gzip's header has bytes that mean nothing, and zeros can be copied from many places.
        assertThat(read(flipped)).isEqualTo(FILES);
      } catch (BadSetup _) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(whole.length * 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../out", "log/../../out", "log//a", "format", "other/a"})
  void aFileThatIsNoPartOfADataFolderIsRefused(String name) throws IOException {
    var archive = archive(Map.of(name, "x"));

    assertThatThrownBy(() -> read(archive)).isInstanceOf(BadSetup.class).hasMessageContaining(name);
  }

  @Test
  void anotherKindOfFileIsRefused() {
    assertThatThrownBy(() -> read(new byte[0])).hasMessage("It is not a Weir backup: it is empty.");
    assertThatThrownBy(() -> read("a,b".getBytes(UTF_8))).hasMessageContaining("not gzip");
  }

  @Test
  void aSlowCopyKeepsItsConnectionAliveAndOtherBackupsOut() throws Exception {
    var copied = new Semaphore(0);
    var route =
        new BackupRoute(
            () -> {
              copied.acquireUninterruptibly();
              return snapshot(FILES);
            },
            Duration.ofMillis(10));
    var out = new ByteArrayOutputStream();
    var sending =
        VirtualThreads.call(() -> {
          route.send(out);
          return true;
        });
    eventually().until(() -> out.size() > 100);

    assertThatThrownBy(() -> route.send(OutputStream.nullOutputStream()))
        .isInstanceOfSatisfying(
            Problem.class, busy -> assertThat(busy.code()).isEqualTo("backup_running"));
    copied.release(2);
    sending.join();
    assertThat(read(out.toByteArray())).isEqualTo(FILES);
    route.send(OutputStream.nullOutputStream());
  }

  private Snapshot snapshot(Map<String, String> contents) throws IOException {
    var files = new TreeMap<String, HeldFile>();
    for (var content : contents.entrySet()) {
      var file = Files.createTempFile(folder, "part", "");
      files.put(content.getKey(), new HeldFile(Files.writeString(file, content.getValue())));
    }
    return new Snapshot(1, Instant.EPOCH, files);
  }

  private byte[] archive(Map<String, String> contents) throws IOException {
    var out = new ByteArrayOutputStream();
    try (var snapshot = snapshot(contents)) {
      ArchiveWriter.write(snapshot, out);
    }
    return out.toByteArray();
  }

  private static Map<String, String> read(byte[] archive) throws IOException {
    var files = new HashMap<String, ByteArrayOutputStream>();
    new ArchiveReader(new ByteArrayInputStream(archive), "It")
        .copyTo(name -> files.computeIfAbsent(name, _ -> new ByteArrayOutputStream()), _ -> {});
    return Maps.transformValues(files, bytes -> bytes.toString(UTF_8));
  }
}
