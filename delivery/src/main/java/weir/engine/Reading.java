package weir.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A text with some layers of escapes undone: JSON's, a URL's and HTML's. A plus reads as a space.
///
/// @param starts where each character, and the end, stood in the text as it was given
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never handed on.
record Reading(String text, int[] starts) {
  /// Enough for a URL that is quoted in JSON inside JSON.
  private static final int LAYERS = 3;

  private static final Pattern ESCAPE =
      Pattern.compile(
          """
          (?xi) \\\\u(?<unit>\\p{XDigit}{4})
          | \\\\(?<marked>[\\p{Punct}nrt])
          | (?<utf8>%[0-7]\\p{XDigit} | %[c-f]\\p{XDigit}(?:%[89ab]\\p{XDigit}){1,3})
          | &\\#x(?<hex>\\p{XDigit}{1,4}); | &\\#(?<decimal>\\d{1,4});
          | &(?<entity>amp|lt|gt|quot|apos);
          """);
  private static final Map<String, String> NAMED =
      Map.of(
          "n", "\n", "r", "\r", "t", "\t", "amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos",
          "'");

  /// The text as it is, and after each layer.
  static List<Reading> allOf(String text) {
    var plain =
        new Reading(text.replace('+', ' '), IntStream.rangeClosed(0, text.length()).toArray());
    return Stream.iterate(plain, Reading::unescaped).limit(LAYERS + 1).toList();
  }

  private Reading unescaped() {
    var plain = new StringBuilder();
    var from = new int[starts.length];
    int done = 0;
    for (var escape = ESCAPE.matcher(text); escape.find(); done = escape.end()) {
      var meant = meaning(escape);
      System.arraycopy(starts, done, from, plain.length(), escape.start() - done);
      plain.append(text, done, escape.start());
      Arrays.fill(from, plain.length(), plain.length() + meant.length(), starts[escape.start()]);
      plain.append(meant);
    }
    System.arraycopy(starts, done, from, plain.length(), text.length() - done + 1);
    plain.append(text, done, text.length());
    return new Reading(plain.toString().replace('+', ' '), from);
  }

  private static String meaning(Matcher escape) {
    if (escape.group("utf8") != null) {
      return URLDecoder.decode(escape.group(), UTF_8);
    }
    if (escape.group("decimal") != null) {
      return Character.toString(Integer.parseInt(escape.group("decimal")));
    }
    var hex = escape.group(escape.group("unit") != null ? "unit" : "hex");
    if (hex != null) {
      return Character.toString(Integer.parseInt(hex, 16));
    }
    var name = escape.group(escape.group("marked") != null ? "marked" : "entity");
    return NAMED.getOrDefault(name, name);
  }

  /// Sets the places, in the text as it was given, of all that reads as `wanted`.
  void mark(String wanted, BitSet places) {
    for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
      places.set(starts[at], starts[at + wanted.length()]);
    }
  }
}
