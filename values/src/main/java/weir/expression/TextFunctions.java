package weir.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dashjoin.jsonata.Functions;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/// Functions on text. Lengths and positions count code points.
final class TextFunctions {
  private TextFunctions() {}

  static void defineIn(Library library) {
    library.define("string", "x", a -> Values.text(a.get(0), a.budget()));
    library.define("length", "s", a -> (long) length(a.text(0)));
    library.define("uppercase", "s", a -> a.text(0).toUpperCase(Locale.ROOT));
    library.define("lowercase", "s", a -> a.text(0).toLowerCase(Locale.ROOT));
    library.define("trim", "s", a -> Functions.trim(a.text(0)));
    library.define("substring", "sn?n", TextFunctions::substring);
    library.define("pad", "sn?s", TextFunctions::pad);
    library.define("join", "a?s", TextFunctions::join);
    library.define(
        "base64encode", "s", a -> Base64.getEncoder().encodeToString(a.text(0).getBytes(UTF_8)));
    library.define("base64decode", "s", a -> utf8(Base64.getDecoder().decode(a.text(0))));
    library.define("encodeUrlComponent", "s", a -> Functions.encodeUrlComponent(a.text(0)));
    library.define(
        "decodeUrlComponent", "s", a -> URLDecoder.decode(a.text(0).replace("+", "%2B"), UTF_8));
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static String substring(Arguments a) {
    var text = a.text(0);
    int length = length(text);
    long start = a.integer(1, 0);
    int from = Math.clamp(start < 0 ? length + start : start, 0, length);
    int to = Math.clamp((long) from + a.integer(2, length), from, length);
    return text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
  }

  private static String pad(Arguments a) {
    int width = a.integer(1, 0);
    int missing = Math.max(0, Math.abs(width) - length(a.text(0)));
    a.budget().spend((long) Budget.ITEM * missing);
    var filler = a.has(2) && !a.text(2).isEmpty() ? a.text(2) : " ";
    var padding = filler.repeat(Math.ceilDiv(missing, length(filler)));
    padding = padding.substring(0, padding.offsetByCodePoints(0, missing));
    return width < 0 ? padding + a.text(0) : a.text(0) + padding;
  }

  private static String join(Arguments a) {
    List<String> parts = a.items(0, String.class, "texts");
    var separator = a.has(1) ? a.text(1) : "";
    a.budget().spend((long) Budget.CHARACTER * separator.length() * parts.size());
    return String.join(separator, parts);
  }

  private static String utf8(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException _) {
      throw new ExpressionFailed("$base64decode found bytes that are not UTF-8 text.");
    }
  }
}
