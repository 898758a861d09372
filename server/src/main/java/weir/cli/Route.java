package weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/// A path and query in which users' text stays text.
record Route(String text) {
  /// Adds one step to the path.
  Route slash(String step) {
    return new Route(text + "/" + encode(step));
  }

  /// Adds a parameter, unless its value is null. Each item of an `Iterable` is added in turn.
  Route with(String name, @Nullable Object value) {
    if (value instanceof Iterable<?> values) {
      var route = this;
      for (var each : values) {
        route = route.with(name, each);
      }
      return route;
    }
    return value == null
        ? this
        : new Route(
            text + (text.contains("?") ? "&" : "?") + name + "=" + encode(value.toString()));
  }

  private static String encode(String part) {
    return URLEncoder.encode(part, UTF_8).replace("+", "%20");
  }
}
