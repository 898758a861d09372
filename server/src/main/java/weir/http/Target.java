package weir.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;

/// A request's path and query, decoded.
record Target(List<String> segments, Map<String, List<String>> parameters) {
  private static final Splitter SLASHES = Splitter.on('/').omitEmptyStrings();
  private static final int MAX_PARAMETERS = 1 << 16;

  static Target of(String path, @Nullable String query) {
    try {
      var segments = new ArrayList<String>();
      for (var segment : SLASHES.split(path)) {
        segments.add(new QueryStringDecoder(escapeRawBytes(segment)).path());
      }
      return new Target(
          segments,
          query == null
              ? Map.of()
              : new QueryStringDecoder(escapeRawBytes(query), UTF_8, false, MAX_PARAMETERS, true)
                  .parameters());
    } catch (IllegalArgumentException _) {
      throw new Problem(
          400, "bad_url", "A % in the URL is not followed by two hex digits. Write it as %25.");
    }
  }

  static List<String> segmentsOf(String routePath) {
    return SLASHES.splitToList(routePath);
  }

  // curl sends text beyond ASCII as it is, and each of its bytes arrives here as one character.
  private static String escapeRawBytes(String raw) {
    if (CharMatcher.ascii().matchesAllOf(raw)) {
      return raw;
    }
    return raw.chars()
        .mapToObj(c -> c < 0x80 ? Character.toString(c) : "%%%02X".formatted(c))
        .collect(joining());
  }
}
