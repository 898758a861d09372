package weir.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A stretch of an array that nobody changes any more. It lets a payload travel without being
/// copied.
@SuppressWarnings("ArrayRecordComponent") // Equality is by content, below.
public record Bytes(byte[] array, int offset, int length) {
  public static Bytes of(byte[] array) {
    return new Bytes(array, 0, array.length);
  }

  public static Bytes utf8(String text) {
    return of(text.getBytes(UTF_8));
  }

  /// The part from `start` up to `end`, both counted from this stretch's first byte.
  public Bytes slice(int start, int end) {
    return new Bytes(array, offset + start, end - start);
  }

  public Bytes from(int start) {
    return slice(start, length);
  }

  public boolean startsWith(Bytes prefix) {
    return length >= prefix.length && slice(0, prefix.length).equals(prefix);
  }

  public byte at(int index) {
    return array[offset + index];
  }

  /// The content as an array of its own length, which is copied only if it has to be.
  public byte[] toArray() {
    return length == array.length ? array : Arrays.copyOfRange(array, offset, offset + length);
  }

  public ByteBuffer asBuffer() {
    return ByteBuffer.wrap(array, offset, length);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes that
        && length == that.length
        && Arrays.equals(
            array, offset, offset + length, that.array, that.offset, that.offset + length);
  }

  @Override
  public int hashCode() {
    return asBuffer().hashCode();
  }

  /// The content read as UTF-8.
  @Override
  public String toString() {
    return new String(array, offset, length, UTF_8);
  }
}
