package weir.cache;

/// One cache server, and the two things that Weir keeps in it.
public interface Cache extends AutoCloseable {
  LatestRecords latest();

  PageCache pages();

  /// Returns if the cache answers, and otherwise throws [weir.fault.Outage].
  void check();

  @Override
  void close();
}
