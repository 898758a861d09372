package weir.fault;

import java.util.Locale;

/// The servers that Weir leans on, by the names that `/health/ready` gives them.
public enum Dependency {
  LOG,
  STORE,
  CATALOG,
  CACHE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
