package weir.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.record.Limits;
import weir.value.Bytes;

/// Turns the body of an ingestion request into records. Safe to call from many threads.
public final class Bodies {
  private Bodies() {}

  /// The length that `gzipped` says it has once inflated, up to the limit. It may be wrong.
  public static int claimedLength(Bytes gzipped) {
    return gzipped.length() < Integer.BYTES
        ? 0
        : (int)
            Math.min(
                Limits.REQUEST_BYTES,
                Integer.toUnsignedLong(
                    gzipped
                        .slice(gzipped.length() - Integer.BYTES, gzipped.length())
                        .asBuffer()
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getInt()));
  }

  /// Inflates every member of `gzipped`, and stops as soon as the result is over the limit.
  ///
  /// @throws Problem 400 if it is damaged, 413 if it holds more than a request may
  public static Bytes inflate(Bytes gzipped) {
    try (var in = Gzip.inflating(Input.of(gzipped).open())) {
      return readCapped(in, "after inflating");
    } catch (IOException damage) {
      throw Gzip.damaged(damage);
    }
  }

  /// Checks the whole body. The payloads of UTF-8 JSON are slices of it.
  ///
  /// @param memory hears of the bytes that the result takes as it grows, and may throw to stop that
  /// @throws Problem with the line and column of the first fault
  public static Body read(Bytes body, BodyOptions options, LongConsumer memory) {
    Binaries.refuse(body);
    try {
      return switch (options.format()) {
        case JSON ->
            JsonBody.read(asUtf8(body, options.reading().charset(), memory), options, memory);
        case CSV -> CsvBody.read(body, options, memory);
      };
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static Bytes asUtf8(Bytes body, @Nullable Charset given, LongConsumer memory)
      throws IOException {
    // No byte order mark starts with a visible ASCII character, and nearly every body does.
    if (body.length() > 0 && body.at(0) > 0 && (given == null || given.equals(UTF_8))) {
      return body;
    }
    var text = Text.of(Input.of(body), given);
    if (text.charset().equals(UTF_8)) {
      return body.slice(text.markBytes(), body.length());
    }
    try (var in = text.asUtf8()) {
      var utf8 = readCapped(in, "as UTF-8");
      memory.accept(utf8.length());
      return utf8;
    } catch (CharacterCodingException _) {
      throw text.undecodable();
    }
  }

  private static Bytes readCapped(InputStream in, String when) throws IOException {
    var content = in.readNBytes(Limits.REQUEST_BYTES);
    if (in.read() >= 0) {
      throw Refusals.requestTooLarge("is over " + (Limits.REQUEST_BYTES >> 20) + " MiB " + when);
    }
    return Bytes.of(content);
  }
}
