package weir.engine;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.expression.Expression;
import weir.settings.Secret;
import weir.settings.Setting;

/// Where and how records are sent. Equal settings behave alike.
///
/// What depends on a secret's value is checked when an [Engine] starts, not here, so that one text
/// reads the same on every node whatever variables the node has.
public record DeliverySettings(
    Target single,
    @Nullable Bulk bulk,
    @Nullable Delete delete,
    Map<String, Secret> headers,
    @Nullable OAuth2 oauth2,
    Map<Integer, Action> onStatus,
    Duration timeout,
    Pace pace) {
  private static final int DEFAULT_MAX_RECORDS = 500;
  private static final long DEFAULT_MAX_BYTES = 1_000_000;
  private static final long LARGEST_BODY = 64L << 20;

  record Target(Method method, Secret url, @Nullable Expression body) {}

  /// The way for several records.
  ///
  /// @param target whose `body` gives one item
  record Bulk(Target target, @Nullable String wrap, @Nullable Expression failures) {}

  record Delete(Expression when, Target target) {}

  record OAuth2(
      Secret tokenUrl,
      Secret clientId,
      Secret clientSecret,
      ClientAuth clientAuth,
      @Nullable String scope,
      @Nullable String audience) {}

  enum ClientAuth {
    BASIC,
    BODY
  }

  /// Reads the keys that the engine knows. Use the result only if `setting` notes no mistake.
  public static Optional<DeliverySettings> read(Setting setting) {
    var url = url(setting.get("url").required(), _ -> {});
    var method = setting.get("method").choice(Method.class).orElse(Method.POST);
    var body = setting.get("body").expression().orElse(null);
    var bulk = bulk(setting.get("bulk"), body);
    var delete = delete(setting.get("delete"), url);
    var headers = headers(setting.get("headers"), setting.get("oauth2").isPresent());
    var oauth2 = oauth2(setting.get("oauth2"));
    var onStatus = onStatus(setting.get("on-status"));
    var timeout = positive(setting.get("timeout"), Duration.ofSeconds(30));
    var pace = pace(setting);
    return url.map(found ->
        new DeliverySettings(
            new Target(method, found, body),
            bulk,
            delete,
            headers,
            oauth2,
            onStatus,
            timeout,
            pace));
  }

  /// All the URLs that records go to.
  public List<Secret> urls() {
    return Stream.of(Request.Route.values()).flatMap(route -> urlOf(route).stream()).toList();
  }

  Optional<Secret> urlOf(Request.Route route) {
    var target =
        switch (route) {
          case SINGLE -> Optional.of(single);
          case BULK -> Optional.ofNullable(bulk).map(Bulk::target);
          case DELETE -> Optional.ofNullable(delete).map(Delete::target);
        };
    return target.map(Target::url);
  }

  private static Optional<Secret> url(Setting setting, Consumer<UrlTemplate> check) {
    return secret(setting, url -> check.accept(new UrlTemplate(url)));
  }

  private static Optional<Secret> secret(Setting setting, Consumer<Secret> check) {
    var secret = setting.secret();
    try {
      secret.filter(found -> !found.namesVariables()).ifPresent(check);
    } catch (IllegalArgumentException refusal) {
      setting.mistake(String.valueOf(refusal.getMessage()));
    }
    return secret;
  }

  private static @Nullable Bulk bulk(Setting bulk, @Nullable Expression body) {
    if (!bulk.isPresent()) {
      return null;
    }
    var method = bulk.get("method").choice(Method.class).orElse(Method.POST);
    var item = bulk.get("item").expression().orElse(body);
    var wrap = bulk.get("wrap").text().orElse(null);
    var failures = bulk.get("failures").expression().orElse(null);
    return url(bulk.get("url").required(), UrlTemplate::fixed)
        .map(url -> new Bulk(new Target(method, url, item), wrap, failures))
        .orElse(null);
  }

  private static @Nullable Delete delete(Setting delete, Optional<Secret> usualUrl) {
    if (!delete.isPresent()) {
      return null;
    }
    var when = delete.get("when").required().expression();
    var method = delete.get("method").choice(Method.class).orElse(Method.DELETE);
    var body = delete.get("body").expression().orElse(null);
    return url(delete.get("url"), _ -> {})
        .or(() -> usualUrl)
        .flatMap(url -> when.map(test -> new Delete(test, new Target(method, url, body))))
        .orElse(null);
  }

  private static Map<String, Secret> headers(Setting setting, boolean hasOAuth2) {
    var headers = new LinkedHashMap<String, Secret>();
    for (var header : setting.entries()) {
      var name = header.name();
      Api.headerNameFault(name).ifPresent(header::mistake);
      if (hasOAuth2 && name.equalsIgnoreCase("Authorization")) {
        header.mistake("oauth2 sets this header. Remove one of the two.");
      }
      secret(header.required(), Api::headerValue).ifPresent(value -> headers.put(name, value));
    }
    return headers;
  }

  private static @Nullable OAuth2 oauth2(Setting oauth2) {
    if (!oauth2.isPresent()) {
      return null;
    }
    var url = url(oauth2.get("token-url").required(), UrlTemplate::fixed);
    var id = oauth2.get("client-id").required().secret();
    var secret = oauth2.get("client-secret").required().secret();
    var auth = oauth2.get("client-auth").choice(ClientAuth.class).orElse(ClientAuth.BASIC);
    var scope = oauth2.get("scope").text().orElse(null);
    var audience = oauth2.get("audience").text().orElse(null);
    return url.isPresent() && id.isPresent() && secret.isPresent()
        ? new OAuth2(url.get(), id.get(), secret.get(), auth, scope, audience)
        : null;
  }

  private static Map<Integer, Action> onStatus(Setting setting) {
    var actions = new LinkedHashMap<Integer, Action>();
    for (var entry : setting.entries()) {
      var action = entry.required().choice(Action.class);
      if (entry.name().matches("[2-5]\\d\\d")) {
        action.ifPresent(found -> actions.put(Integer.valueOf(entry.name()), found));
      } else {
        entry.mistake("Expected a status from 200 to 599 as the key.");
      }
    }
    return actions;
  }

  private static Pace pace(Setting setting) {
    var bulk = setting.get("bulk");
    long maxBytes = bulk.get("max-bytes").size().orElse(DEFAULT_MAX_BYTES);
    if (maxBytes < 1 || maxBytes > LARGEST_BODY) {
      bulk.get("max-bytes").mistake("Expected a size from 1 byte to 64MiB.");
    }
    return new Pace(
        setting.get("concurrency").integer(1, 1024).orElse(1),
        setting.get("rate").rate().map(r -> r.period().dividedBy(r.count())).orElse(Duration.ZERO),
        bulk.get("max-records").integer(1, 100_000).orElse(DEFAULT_MAX_RECORDS),
        maxBytes - bulk.get("wrap").text().map(Requests::framingBytes).orElse(1),
        bulk.get("unique-keys").bool().orElse(false),
        bulk.get("linger").duration().orElse(Duration.ZERO),
        positive(setting.get("max-backoff"), Duration.ofSeconds(30)),
        positive(setting.get("max-retry-after"), Duration.ofMinutes(10)));
  }

  private static Duration positive(Setting setting, Duration usual) {
    var duration = setting.duration().orElse(usual);
    if (duration.isZero()) {
      setting.mistake("Expected a duration above zero.");
    }
    return duration;
  }
}
