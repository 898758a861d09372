package weir.http;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.access.Scope;
import weir.value.Json;

/// Describes routes as an OpenAPI 3.1 document.
public final class OpenApi {
  private static final Map<String, @Nullable Object> TEXT = Json.object("type", "string");

  private OpenApi() {}

  /// The given routes, and `/openapi.json`, which describes them and itself.
  public static List<Route> describing(List<Route> routes, String version) {
    var all = new ArrayList<>(routes);
    all.add(
        Route.get("/openapi.json", "Describes every route of this node.")
            .replies(200, "An OpenAPI 3.1 document.")
            .open()
            .handle(_ -> Reply.json(document(all, version))));
    return all;
  }

  private static Object document(List<Route> routes, String version) {
    var paths = new TreeMap<String, Map<String, Object>>();
    for (var route : routes) {
      paths
          .computeIfAbsent(route.path(), _ -> new LinkedHashMap<>())
          .put(route.method().toLowerCase(Locale.ROOT), operation(route));
    }
    var problem =
        Json.object(
            "type", "object",
            "required", List.of("status", "code", "detail"),
            "properties",
                Json.object(
                    "title",
                    TEXT,
                    "status",
                    Json.object("type", "integer"),
                    "code",
                    TEXT,
                    "detail",
                    TEXT));
    return Json.object(
        "openapi",
        "3.1.0",
        "info",
        Json.object("title", "Weir", "version", version),
        "paths",
        paths,
        "components",
        Json.object(
            "schemas", Json.object("Problem", problem),
            "securitySchemes",
                Json.object("apiKey", Json.object("type", "http", "scheme", "bearer"))));
  }

  private static Object operation(Route route) {
    var scopes = Optional.ofNullable(route.scope()).map(Scope::toString).stream().toList();
    var operation =
        Json.object(
            "summary", route.summary(),
            "security", route.isOpen() ? List.of() : List.of(Json.object("apiKey", scopes)),
            "parameters", parameters(route),
            "responses", responses(route));
    var body = route.declaredBody();
    if (body != null) {
      var content = new LinkedHashMap<String, Object>();
      body.mediaTypes().forEach(type -> content.put(type, Map.of()));
      operation.put(
          "requestBody",
          Json.object("description", body.description(), "required", true, "content", content));
    }
    return operation;
  }

  private static List<Object> parameters(Route route) {
    var parameters = new ArrayList<Object>();
    for (var segment : Target.segmentsOf(route.path())) {
      if (segment.startsWith("{")) {
        parameters.add(
            Json.object(
                "name",
                segment.substring(1, segment.length() - 1),
                "in",
                "path",
                "required",
                true,
                "schema",
                TEXT));
      }
    }
    for (var parameter : route.declaredParameters()) {
      parameters.add(
          Json.object(
              "name",
              parameter.name(),
              "in",
              "query",
              "description",
              parameter.description(),
              "schema",
              TEXT));
    }
    return parameters;
  }

  private static Object responses(Route route) {
    var responses = new LinkedHashMap<String, Object>();
    var replies =
        route.declaredReplies().isEmpty() ? Map.of(200, "Done.") : route.declaredReplies();
    replies.forEach((status, description) ->
        responses.put(status.toString(), Json.object("description", description)));
    var problem = Json.object("schema", Json.object("$ref", "#/components/schemas/Problem"));
    responses.put(
        "default",
        Json.object(
            "description",
            "A problem, with a stable code.",
            "content",
            Json.object("application/problem+json", problem)));
    return responses;
  }
}
