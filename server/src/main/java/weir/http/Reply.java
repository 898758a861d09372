package weir.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.value.Bytes;
import weir.value.Json;

/// What a handler answers.
public record Reply(int status, Map<String, String> headers, Content content) {
  public static final String JSON = "application/json";

  public sealed interface Content {}

  record Whole(Bytes bytes) implements Content {}

  /// Writes a long reply on a virtual thread. The stream blocks while the client is behind, and
  /// throws once it has gone. A failure before the first bytes leave is answered as a problem; a
  /// later one breaks the connection.
  @FunctionalInterface
  public non-sealed interface Streamed extends Content {
    void writeTo(OutputStream out) throws IOException, InterruptedException;
  }

  /// 200, with a value that [Json#write] takes.
  public static Reply json(@Nullable Object value) {
    return json(200, value);
  }

  public static Reply json(int status, @Nullable Object value) {
    return bytes(status, JSON, Json.write(value));
  }

  public static Reply bytes(int status, String contentType, Bytes body) {
    return new Reply(status, Map.of("Content-Type", contentType), new Whole(body));
  }

  public static Reply stream(String contentType, Streamed writer) {
    return new Reply(200, Map.of("Content-Type", contentType), writer);
  }

  /// A file that is packaged with Weir, by its path from the root of the class path.
  public static Reply resource(String path, String contentType) {
    try (var in = Reply.class.getResourceAsStream("/" + path)) {
      return bytes(200, contentType, Bytes.of(requireNonNull(in, path).readAllBytes()));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public Reply with(String header, String value) {
    var more = new HashMap<>(headers);
    more.put(header, value);
    return new Reply(status, more, content);
  }
}
