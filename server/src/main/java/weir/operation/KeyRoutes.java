package weir.operation;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weir.access.Caller;
import weir.access.Keys;
import weir.access.Scope;
import weir.catalog.ApiKeys;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.record.Names;
import weir.record.SourcePattern;
import weir.settings.Setting;
import weir.value.Json;

/// The routes under `/api/keys`.
public final class KeyRoutes {
  private record NewKey(String name, Set<Scope> scopes, SourcePattern sources) {}

  private final Keys keys;

  public KeyRoutes(Keys keys) {
    this.keys = keys;
  }

  public List<Route> routes() {
    return List.of(
        Route.post(
                "/api/keys", "Makes an API key. From the first one on, every caller needs a key.")
            .jsonBody("{name, scopes, source}: source is an optional pattern.")
            .replies(201, "{name, key}: the only time that the key is shown.")
            .handle(this::create),
        Route.get("/api/keys", "Lists the API keys, without their secrets.")
            .replies(200, "{keys: [{name, scopes, source, createdAt, revoked}]}")
            .handle(_ ->
                Reply.json(Map.of("keys", keys.list().stream().map(KeyRoutes::toJson).toList()))),
        Route.delete("/api/keys/{name}", "Revokes an API key on every node.")
            .replies(200, "{name, revoked}")
            .handle(this::revoke),
        Route.get("/api/me", "Says whose key this is, and what it may do.")
            .needsAnyKey()
            .replies(200, "{name, scopes, source}")
            .handle(request -> Reply.json(toJson(request.caller()))));
  }

  private Reply create(Request request) {
    var key = request.json(KeyRoutes::read);
    if (request.caller().equals(Caller.LOCAL) && !key.scopes.contains(Scope.ADMIN)) {
      throw new Problem(
          409,
          "first_key_not_admin",
          "From the first key on, every caller needs one, so this key would lock you out. Make one with the scope admin first, or start Weir with WEIR_ADMIN_KEY.");
    }
    return Reply.json(
        201, Json.object("name", key.name, "key", keys.create(key.name, key.scopes, key.sources)));
  }

  private static Optional<NewKey> read(Setting body) {
    var name = body.get("name").required().text();
    var scopes =
        body.get("scopes").required().items().stream()
            .flatMap(item -> item.choice(Scope.class).stream())
            .collect(toSet());
    if (body.get("scopes").isPresent() && scopes.isEmpty()) {
      body.get("scopes").mistake("Give at least one scope.");
    }
    var sources = body.get("source").text().map(SourcePattern::parse).orElse(SourcePattern.ALL);
    return name.map(given -> new NewKey(given, scopes, sources));
  }

  private Reply revoke(Request request) {
    var name = request.pathParameter("name");
    if (!Names.isValid(name)) {
      throw Problem.notFound("There is no key with this name.");
    }
    keys.revoke(name);
    return Reply.json(Json.object("name", name, "revoked", true));
  }

  private static Object toJson(ApiKeys.Key key) {
    return Json.object(
        "name",
        key.name(),
        "scopes",
        key.scopes(),
        "source",
        key.sourcePattern(),
        "createdAt",
        key.createdAt(),
        "revoked",
        key.revoked());
  }

  private static Object toJson(Caller caller) {
    var scopes = Stream.of(Scope.values()).filter(caller::has).map(Scope::toString).toList();
    return Json.object(
        "name",
        caller.name(),
        "scopes",
        scopes,
        "source",
        caller.seesAll() ? null : caller.sources().text());
  }
}
