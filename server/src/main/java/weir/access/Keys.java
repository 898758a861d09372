package weir.access;

import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import weir.catalog.ApiKeys;
import weir.concurrent.Mirror;
import weir.fault.Problem;
import weir.record.Names;
import weir.record.SourcePattern;

/// Makes, revokes and checks API keys. A change holds on every node by the time it returns.
public final class Keys implements AutoCloseable {
  private static final int SECRET_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final ApiKeys table;
  private final InstantSource clock;
  private final Mirror<Keyring> keyring;

  public Keys(ApiKeys table, @Nullable String adminSecret, InstantSource clock) {
    this.table = table;
    this.clock = clock;
    this.keyring = new Mirror<>("reading API keys", () -> new Keyring(table.all(), adminSecret));
  }

  /// It never blocks or fails.
  public CompletableFuture<Keyring> keyring() {
    return keyring.get();
  }

  /// Returns the new key's secret, which is kept nowhere.
  public String create(String name, Set<Scope> scopes, SourcePattern sources) {
    if (!Names.isValid(name)) {
      throw Problem.badParameter("name", "A key's name is " + Names.RULE);
    }
    boolean narrowed = !sources.equals(SourcePattern.ALL);
    if (narrowed && scopes.contains(Scope.ADMIN)) {
      throw Problem.badParameter(
          "source",
          "An admin key can change the rules of all sources, so it takes no source pattern.");
    }
    var random = new byte[SECRET_BYTES];
    RANDOM.nextBytes(random);
    var secret = "weir_" + HexFormat.of().formatHex(random);
    var key =
        new ApiKeys.Key(
            name,
            Keyring.hash(secret),
            scopes.stream().sorted().map(Scope::toString).toList(),
            narrowed ? sources.text() : null,
            clock.instant(),
            false);
    if (!table.add(key)) {
      throw new Problem(
          409,
          "key_exists",
          "There is a key called " + name + ". Revoke it, or choose another name.");
    }
    Mirror.outwaitCopies();
    return secret;
  }

  public List<ApiKeys.Key> list() {
    return table.all();
  }

  public void revoke(String name) {
    if (!table.revoke(name, clock.instant())) {
      throw Problem.notFound(
          "No key in use is called "
              + name
              + ". WEIR_ADMIN_KEY is revoked by starting without it.");
    }
    Mirror.outwaitCopies();
  }

  @Override
  public void close() {
    keyring.close();
  }
}
