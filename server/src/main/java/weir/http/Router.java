package weir.http;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;

/// Finds the route for a method and path. Fixed segments match in any letter case.
final class Router {
  /// A route, and the segments that stood where its path has `{name}`.
  record Match(Route route, Map<String, String> pathParameters) {}

  private record Entry(Route route, List<String> segments) {}

  private final List<Entry> entries;

  /// Of two routes that fit a path, the one with fewer `{name}` segments wins.
  Router(List<Route> routes) {
    entries =
        routes.stream()
            .sorted(
                Comparator.comparingLong(
                    route -> route.path().chars().filter(c -> c == '{').count()))
            .map(route -> new Entry(route, Target.segmentsOf(route.path())))
            .toList();
  }

  Match match(String method, List<String> segments) {
    var wanted = method.equals("HEAD") ? "GET" : method;
    var allowed = new TreeSet<String>();
    for (var entry : entries) {
      var parameters = fit(entry.segments, segments);
      if (parameters != null) {
        if (entry.route.method().equals(wanted)) {
          return new Match(entry.route, parameters);
        }
        allowed.add(entry.route.method());
      }
    }
    if (allowed.isEmpty()) {
      throw Problem.notFound(
          "This node has no such route. /openapi.json lists those that its roles serve.");
    }
    var allow = String.join(", ", allowed);
    throw new Problem(405, "method_not_allowed", "This route takes " + allow + ".")
        .with("allow", allow);
  }

  private static @Nullable Map<String, String> fit(List<String> pattern, List<String> segments) {
    if (pattern.size() != segments.size()) {
      return null;
    }
    var parameters = new HashMap<String, String>();
    for (int i = 0; i < pattern.size(); i++) {
      var part = pattern.get(i);
      if (part.startsWith("{")) {
        parameters.put(part.substring(1, part.length() - 1), segments.get(i));
      } else if (!part.equalsIgnoreCase(segments.get(i))) {
        return null;
      }
    }
    return parameters;
  }
}
