package weir.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import weir.value.Bytes;

/// Bytes that can be read from their start any number of times.
@FunctionalInterface
interface Input {
  InputStream open() throws IOException;

  static Input of(Bytes bytes) {
    return () -> new ByteArrayInputStream(bytes.array(), bytes.offset(), bytes.length());
  }
}
