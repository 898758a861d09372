package weir.access;

import java.util.Set;
import weir.fault.Problem;
import weir.record.Names;
import weir.record.SourcePattern;

/// Whoever sent a request.
///
/// @param id never shared by two keys, even if one takes the other's name
public record Caller(String id, String name, Set<Scope> scopes, SourcePattern sources) {
  /// The user of a Weir that has no keys, and so answers on loopback only.
  public static final Caller LOCAL =
      new Caller("local", "local", Set.of(Scope.ADMIN), SourcePattern.ALL);

  /// A caller of a route that needs no key.
  public static final Caller ANYONE = new Caller("anyone", "anyone", Set.of(), SourcePattern.ALL);

  public boolean has(Scope scope) {
    return scopes.contains(scope) || scopes.contains(Scope.ADMIN);
  }

  public boolean seesAll() {
    return sources.equals(SourcePattern.ALL);
  }

  /// Messages that have no source could hold any source's data, so only a key for all sources sees
  /// them.
  public boolean sees(String source) {
    return seesAll() || (!source.equals(Names.NO_SOURCE) && sources.matches(source));
  }

  public void require(Scope scope) {
    if (!has(scope)) {
      throw forbidden("This needs a key with the scope " + scope + ", which " + name + " lacks.");
    }
  }

  public void requireSource(String source) {
    if (!sees(source)) {
      throw forbidden(
          "The key "
              + name
              + " is for sources that match "
              + sources
              + ", not for "
              + source
              + ".");
    }
  }

  public void requireAllSources() {
    if (!seesAll()) {
      throw forbidden("This needs a key with no source pattern, but " + name + " has one.");
    }
  }

  private static Problem forbidden(String detail) {
    return new Problem(403, "forbidden", detail);
  }
}
