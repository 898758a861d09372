package weir.format;

import static com.google.common.primitives.Bytes.concat;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.format.Reading.gzip;
import static weir.format.Reading.refusal;
import static weir.format.Reading.summary;
import static weir.format.Reading.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import weir.record.Limits;
import weir.value.Bytes;

class GzipTest {
  private static byte[] twoMembers() throws IOException {
    return concat(gzip(text("{`n`:1}\n").array()), gzip(text("{`n`:2}\n").array()));
  }

  @Test
  void readsEveryMember() throws IOException {
    assertThat(Bodies.inflate(Bytes.of(twoMembers()))).isEqualTo(text("{`n`:1}\n{`n`:2}\n"));
  }

  @Test
  void readsWhatZlibWritesOnMacOs() throws IOException {
    var gzipped = gzip(text("{}").array());
    gzipped[9] = 19; // An operating system that the gzip standard does not list.

    assertThat(Bodies.inflate(Bytes.of(gzipped))).isEqualTo(text("{}"));
  }

  @Test
  void refusesABodyThatIsCutShortAlteredOrFollowedByJunk() throws IOException {
    var whole = twoMembers();
    var damaged = new ArrayList<byte[]>();
    for (int length = 0; length < whole.length; length++) {
      if (length != whole.length / 2) {
        damaged.add(Arrays.copyOf(whole, length));
      }
    }
    var badChecksum = whole.clone();
    badChecksum[whole.length - 6] ^= 1;
    damaged.add(badChecksum);
    damaged.add(concat(whole, text("junk").array()));

    assertThat(damaged)
        .map(body -> summary(refusal(() -> Bodies.inflate(Bytes.of(body)))))
        .containsOnly("400 bad_gzip");
  }

  @Test
  void inflatesUpToTheLimitAndNoFurther() throws IOException {
    var mebibyte = gzip(new byte[1 << 20]);
    var atLimit = concat(Collections.nCopies(32, mebibyte).toArray(byte[][]::new));
    var gigabytes = concat(Collections.nCopies(8192, mebibyte).toArray(byte[][]::new));

    assertThat(Bodies.inflate(Bytes.of(atLimit)).length()).isEqualTo(Limits.REQUEST_BYTES);
    assertThat(summary(refusal(() -> Bodies.inflate(Bytes.of(gigabytes)))))
        .isEqualTo("413 request_too_large");
  }

  @Test
  void namesTheHeaderWhenGzipComesWithoutIt() {
    assertThat(refusal(() -> Reading.read(Bytes.of(twoMembers()), "s", null, "")).detail())
        .contains("Content-Encoding");
  }
}
