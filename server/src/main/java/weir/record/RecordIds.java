package weir.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/// Makes and reads Weir's record ids.
///
/// An id is a UUIDv7 that holds `ingestedAt`'s millisecond, a 58-bit counter and a 16-bit hash of
/// the source. It therefore leads to its own place in the store, and needs no index.
public final class RecordIds {
  private static final int UUID_LENGTH = 36;
  private static final int LOW_COUNTER_BITS = 46;
  private static final int HASH_BITS = 16;
  private static final int[] DIGITS =
      IntStream.range(0, 128).map("0123456789abcdef"::indexOf).toArray();

  private final InstantSource clock;
  private final RandomGenerator random;
  private long millis;
  private long counter;

  public RecordIds(InstantSource clock, RandomGenerator random) {
    this.clock = clock;
    this.random = random;
  }

  /// The ids of one request, which rise in the order of its records.
  public record Block(Instant ingestedAt, long firstCounter) {
    public String id(int index, int sourceHash) {
      long count = firstCounter + index;
      long high = (ingestedAt.toEpochMilli() << 16) | 0x7000 | (count >>> LOW_COUNTER_BITS);
      long low =
          Long.MIN_VALUE | ((count & ((1L << LOW_COUNTER_BITS) - 1)) << HASH_BITS) | sourceHash;
      return new UUID(high, low).toString();
    }
  }

  /// What an id says of its record, if Weir made it.
  public record Hint(Instant ingestedAt, int sourceHash) {}

  public synchronized Block reserve(int count) {
    long now = clock.millis();
    if (now != millis) {
      millis = now;
      // A random start keeps nodes apart, and the spare top bit leaves room to count up.
      counter = random.nextLong(1L << 57);
    }
    var block = new Block(Instant.ofEpochMilli(now), counter);
    counter += count;
    return block;
  }

  public static int hash(String source) {
    return (int) checksum(source) & 0xFFFF;
  }

  private static long checksum(String source) {
    var crc = new CRC32C();
    crc.update(source.getBytes(UTF_8));
    return crc.getValue();
  }

  /// The id of a record in a webhook's request, which is the same each time that is sent: a UUIDv8
  /// that ends in a 32-bit hash of the source.
  public static String ofWebhook(String source, String deliveryId, int index) {
    var hash = Hashing.sha256().hashString(source + '/' + index + '/' + deliveryId, UTF_8);
    var bits = ByteBuffer.wrap(hash.asBytes());
    long high = (bits.getLong() & ~0xF000L) | 0x8000;
    long low = Long.MIN_VALUE | ((bits.getLong() >>> 34) << 32) | checksum(source);
    return new UUID(high, low).toString();
  }

  /// Whether `id` has the form that [#ofWebhook] gives for this source, and so for no other.
  public static boolean isOfWebhook(String id, String source) {
    var uuid = uuid(id, '8');
    return uuid != null && (uuid.getLeastSignificantBits() & 0xFFFFFFFFL) == checksum(source);
  }

  /// Reads any lower-case UUIDv7. Whether Weir made it shows when the hint is held against a
  /// record.
  public static Optional<Hint> hint(String id) {
    var uuid = uuid(id, '7');
    return uuid == null
        ? Optional.empty()
        : Optional.of(
            new Hint(
                Instant.ofEpochMilli(uuid.getMostSignificantBits() >>> 16),
                (int) uuid.getLeastSignificantBits() & 0xFFFF));
  }

  /// Whether `id` leads to this source and time. Any other id is foreign, and needs an index.
  public static boolean isOwn(String id, String source, Instant ingestedAt) {
    return hint(id)
        .filter(hint -> hint.ingestedAt().equals(ingestedAt) && hint.sourceHash() == hash(source))
        .isPresent();
  }

  /// Null unless `id` is a UUID of this version in lower case.
  private static @Nullable UUID uuid(String id, char version) {
    if (id.length() != UUID_LENGTH || id.charAt(14) != version) {
      return null;
    }
    long first = hex(id, 0, 8);
    long second = hex(id, 9, 13);
    long third = hex(id, 14, 18);
    long fourth = hex(id, 19, 23);
    long fifth = hex(id, 24, UUID_LENGTH);
    return (first | second | third | fourth | fifth) < 0
        ? null
        : new UUID((first << 32) | (second << 16) | third, (fourth << 48) | fifth);
  }

  /// One group of a UUID, or a negative number. It runs for every record, so it does not branch on
  /// whether a digit is a letter.
  private static long hex(String id, int start, int end) {
    long value = end == UUID_LENGTH || id.charAt(end) == '-' ? 0 : -1;
    for (int i = start; i < end; i++) {
      value = (value << 4) | DIGITS[Math.min(id.charAt(i), DIGITS.length - 1)];
    }
    return value;
  }
}
