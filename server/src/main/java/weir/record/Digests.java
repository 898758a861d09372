package weir.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import weir.value.InexactValue;
import weir.value.Json;

/// Tells a copy of another producer's record from a different record with the same id.
public final class Digests {
  /// For a record of which every repeat is a copy.
  public static final long NONE = 0;

  private static final HashFunction HASH = Hashing.farmHashFingerprint64();
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private Digests() {}

  /// Equal for equal payloads, however they are spaced, ordered or spelled. Stored, so it never
  /// changes.
  public static long of(Envelope.Valid envelope) {
    if (envelope.webhook()
        || RecordIds.isOwn(envelope.recordId(), envelope.source(), envelope.ingestedAt())) {
      return NONE;
    }
    try {
      return digest(Json.read(envelope.payload())) | 1;
    } catch (InexactValue | JacksonException _) {
      return HASH.hashBytes(envelope.payload().asBuffer()).asLong() | 1;
    }
  }

  private static long digest(@Nullable Object value) {
    return switch (value) {
      case null -> 1;
      case Boolean truth -> truth ? 2 : 3;
      case String text -> pair(4, text(text));
      case Long whole -> pair(5, whole);
      case Double real -> pair(6, Double.doubleToLongBits(real));
      case List<?> items -> {
        long digest = 7;
        for (var item : items) {
          digest = pair(digest, digest(item));
        }
        yield digest;
      }
      case Map<?, ?> fields -> {
        long sum = 0;
        for (var field : fields.entrySet()) {
          sum += pair(text(String.valueOf(field.getKey())), digest(field.getValue()));
        }
        yield pair(8, sum);
      }
      default -> pair(9, text(value.toString()));
    };
  }

  private static long text(String text) {
    return HASH.hashBytes(text.getBytes(UTF_8)).asLong();
  }

  private static long pair(long first, long second) {
    return scramble(scramble(first) + second);
  }

  private static long scramble(long bits) {
    long mixed = (bits ^ (bits >>> 32)) * MIX;
    mixed = (mixed ^ (mixed >>> 29)) * MIX;
    return mixed ^ (mixed >>> 32);
  }
}
