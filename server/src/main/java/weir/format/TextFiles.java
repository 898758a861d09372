package weir.format;

import java.io.IOException;
import weir.fault.Problem;
import weir.value.Bytes;

/// Reads a small file of text, such as a pipeline file.
public final class TextFiles {
  private TextFiles() {}

  /// Takes UTF-8, or what a byte order mark says.
  ///
  /// @throws Problem if it is neither
  public static String decode(Bytes file) {
    try (var text = Text.of(Input.of(file), null).reader()) {
      return text.readAllAsString();
    } catch (IOException _) {
      throw new Problem(400, "bad_encoding", "The file is not UTF-8 text. Save it as UTF-8.");
    }
  }
}
