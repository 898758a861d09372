package weir.format;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import weir.fault.Problem;
import weir.value.Bytes;

/// Reads gzip to its very end. The JDK's own reader would pass over junk after the last member.
final class Gzip {
  private Gzip() {}

  static boolean isAtStartOf(Bytes head) {
    return head.length() >= 2 && head.at(0) == 0x1f && head.at(1) == (byte) 0x8b;
  }

  static InputStream inflating(InputStream gzipped) throws IOException {
    return GzipCompressorInputStream.builder()
        .setInputStream(gzipped)
        .setDecompressConcatenated(true)
        .get();
  }

  static Problem damaged(IOException cause) {
    var reason = cause.getMessage() == null ? "it ends too early" : cause.getMessage();
    return new Problem(400, "bad_gzip", "The gzip data is damaged or cut short (" + reason + ").");
  }
}
