package weir.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.expression.Expression;
import weir.settings.Secret;
import weir.value.Json;
import weir.value.Numbers;

/// A URL with secrets filled in, and `{..}` holes in its path or query for each record to fill.
final class UrlTemplate {
  private static final Pattern UP_TO_THE_PATH = Pattern.compile("(?is)https?://[^/?#]*[/?].*");
  private static final Set<String> ANOTHER_RESOURCE = Set.of("", ".", "..");
  private static final int MAX_PLAIN_SCALE = 100;

  /// One more than there are holes.
  private final List<String> literals = new ArrayList<>();

  private final List<Expression> holes = new ArrayList<>();
  private final URI sample;

  /// @throws IllegalArgumentException worded for users, and quoting nothing but a hole
  UrlTemplate(Secret url) {
    split(url.reveal().strip());
    if (!holes.isEmpty() && !UP_TO_THE_PATH.matcher(literals.getFirst()).matches()) {
      throw new IllegalArgumentException(
          "A {..} may stand only in the path or query, so that no record can choose the host.");
    }
    sample = checked(String.join("x", literals));
  }

  private void split(String text) {
    int start = 0;
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '{' && depth++ == 0) {
        literals.add(text.substring(start, i));
        start = i + 1;
      } else if (c == '}' && depth > 0 && --depth == 0) {
        holes.add(Expression.compile(text.substring(start, i)));
        start = i + 1;
      }
    }
    if (depth > 0) {
      throw new IllegalArgumentException("A { is never closed.");
    }
    literals.add(text.substring(start));
  }

  private static URI checked(String text) {
    URI url;
    try {
      url = new URI(text);
    } catch (URISyntaxException fault) {
      throw new IllegalArgumentException("This is not a URL: " + fault.getReason() + ".");
    }
    if (!"http".equalsIgnoreCase(url.getScheme()) && !"https".equalsIgnoreCase(url.getScheme())) {
      throw new IllegalArgumentException("The URL must start with http:// or https://.");
    }
    if (url.getHost() == null || url.getPort() > 0xFFFF) {
      throw new IllegalArgumentException(
          "The URL needs a host name of letters, digits, dots and hyphens (no underscore), and any"
              + " port must be a number up to 65535.");
    }
    if (url.getRawUserInfo() != null) {
      throw new IllegalArgumentException(
          "A user and password in the URL are not sent. Put them in an Authorization header.");
    }
    return url;
  }

  /// The URL, for calls that belong to no one record.
  ///
  /// @throws IllegalArgumentException if it has holes
  URI fixed() {
    if (!holes.isEmpty()) {
      throw new IllegalArgumentException("This URL serves many records, so it cannot hold a {..}.");
    }
    return sample;
  }

  URI fill(Payload payload) throws Refused {
    if (holes.isEmpty()) {
      return sample;
    }
    var url = new StringBuilder(literals.getFirst());
    for (int i = 0; i < holes.size(); i++) {
      var hole = holes.get(i).toString();
      var text = text(payload.evaluate(holes.get(i), hole));
      if (text == null || ANOTHER_RESOURCE.contains(text)) {
        throw new Refused(
            "bad_url",
            hole,
            "{"
                + hole
                + "} must give text, a number or a boolean, and not \"\", \".\" or \"..\"."
                + " Nothing was sent, because the call could have reached another resource.");
      }
      url.append(URLEncoder.encode(text, UTF_8).replace("+", "%20")).append(literals.get(i + 1));
    }
    return URI.create(url.toString());
  }

  private static @Nullable String text(@Nullable Object value) {
    return switch (value) {
      case String text -> UTF_8.newEncoder().canEncode(text) ? text : null;
      case Boolean truth -> truth.toString();
      case Number number -> {
        var decimal = Numbers.decimal(number);
        yield Math.abs(decimal.scale()) <= MAX_PLAIN_SCALE
            ? decimal.toPlainString()
            : Json.write(number).toString();
      }
      case null, default -> null;
    };
  }
}
