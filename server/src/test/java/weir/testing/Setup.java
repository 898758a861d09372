package weir.testing;

/// The two ways to run Weir, which must behave alike.
public enum Setup {
  EMBEDDED,
  REAL_SERVERS;

  /// Empty servers of this kind, for one test or one class of tests.
  public Installation install() {
    return new Installation(this);
  }
}
