package weir.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.catalog.ApiKeys;
import weir.fault.Problem;
import weir.record.SourcePattern;

/// The keys as they stood at one moment.
public final class Keyring {
  static final String ADMIN_NAME = "admin";

  private final Map<String, Caller> bySecretHash = new HashMap<>();
  private final boolean locked;

  Keyring(List<ApiKeys.Key> keys, @Nullable String adminSecret) {
    for (var key : keys) {
      if (!key.revoked()) {
        var scopes =
            key.scopes().stream()
                .map(scope -> Scope.valueOf(scope.toUpperCase(Locale.ROOT)))
                .collect(toSet());
        var sources =
            key.sourcePattern() == null
                ? SourcePattern.ALL
                : new SourcePattern(key.sourcePattern());
        bySecretHash.put(
            key.secretHash(), new Caller(key.secretHash(), key.name(), scopes, sources));
      }
    }
    if (adminSecret != null) {
      bySecretHash.put(
          hash(adminSecret),
          new Caller(ADMIN_NAME, ADMIN_NAME, Set.of(Scope.ADMIN), SourcePattern.ALL));
    }
    // Revoked keys count, or revoking the last one would open the door to everyone.
    locked = adminSecret != null || !keys.isEmpty();
  }

  /// Whether callers need a key.
  public boolean isLocked() {
    return locked;
  }

  /// Reads an `Authorization` header, whose key is a bearer token or the Basic password.
  ///
  /// @throws Problem 401 if a key is needed, and this is none or a wrong one
  public Caller identify(@Nullable String authorization) {
    if (!locked) {
      return Caller.LOCAL;
    }
    if (authorization == null) {
      throw new Problem(
          401, "unauthorized", "Send an API key, as Authorization: Bearer KEY or with --api-key.");
    }
    var caller = bySecretHash.get(hash(secretOf(authorization)));
    if (caller == null) {
      throw new Problem(
          401,
          "unauthorized",
          "This API key is unknown or revoked. Send one as Authorization: Bearer KEY.");
    }
    return caller;
  }

  public boolean knows(@Nullable String authorization) {
    return authorization != null && bySecretHash.containsKey(hash(secretOf(authorization)));
  }

  private static String secretOf(String authorization) {
    int space = authorization.indexOf(' ');
    var scheme = authorization.substring(0, Math.max(space, 0));
    var credentials = authorization.substring(space + 1).strip();
    if (scheme.equalsIgnoreCase("Bearer")) {
      return credentials;
    }
    if (scheme.equalsIgnoreCase("Basic") && BaseEncoding.base64().canDecode(credentials)) {
      var pair = new String(BaseEncoding.base64().decode(credentials), UTF_8);
      return pair.substring(pair.indexOf(':') + 1);
    }
    return "";
  }

  // A fast hash is enough: Weir's keys are 256 random bits, not passwords.
  static String hash(String secret) {
    return Hashing.sha256().hashString(secret, UTF_8).toString();
  }
}
