package weir.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import org.jspecify.annotations.Nullable;
import weir.value.Numbers;
import weir.where.FieldPath;

/// What the shared index files a record under: hashes of a field, and of its value in one source.
/// Two values may share a term, because the records that it leads to are still tested.
///
/// The hashes are stored, so changing them changes the stores' format.
public record Term(long field, long value) {
  static Term of(String source, FieldPath field, @Nullable Object value) {
    var spelling =
        switch (value) {
          case String text -> '"' + text;
          case Number number -> Numbers.decimal(number).stripTrailingZeros().toString();
          case null, default -> String.valueOf(value);
        };
    long fieldHash = hash(field);
    return new Term(fieldHash, hash(source + '/' + fieldHash + '/' + spelling));
  }

  static long hash(FieldPath field) {
    return hash(String.join("\0", field.steps()));
  }

  private static long hash(String text) {
    return Hashing.farmHashFingerprint64().hashString(text, UTF_8).asLong();
  }
}
