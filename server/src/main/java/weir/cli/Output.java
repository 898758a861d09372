package weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import weir.fault.BadSetup;

/// Writes data to stdout as UTF-8. `System.out` would hide a full disk and a reader that has left.
final class Output {
  /// The reader of a pipe has all that it wants, as `head` soon has.
  static final class Closed extends RuntimeException {}

  private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);

  private Output() {}

  static boolean isTerminal() {
    return Terminal.outWidth() > 0;
  }

  static void line(Object line) {
    lines(List.of(line));
  }

  static void lines(List<?> lines) {
    var text = new StringBuilder();
    for (var line : lines) {
      text.append(line).append('\n');
    }
    var bytes = text.toString().getBytes(UTF_8);
    write(bytes, bytes.length);
  }

  /// Passes on each part as it arrives.
  static void copy(InputStream in) throws IOException {
    var buffer = new byte[1 << 16];
    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
      write(buffer, read);
    }
  }

  private static void write(byte[] bytes, int length) {
    try {
      STDOUT.write(bytes, 0, length);
    } catch (IOException failure) {
      if (String.valueOf(failure.getMessage()).contains("Broken pipe")) {
        throw new Closed();
      }
      throw new BadSetup("Cannot write the output: " + failure.getMessage() + ".", failure);
    }
  }
}
