package weir.bench.baseline;

import java.sql.SQLException;
import java.util.Map;

/// Reads Weir's own data with nothing but the store's driver.
public interface DirectStore {
  record Total(long count, double meanTemp) {}

  /// The sensor records of a source, by site.
  Map<String, Total> aggregate(String source) throws SQLException;

  /// Fetches every record of a source in order, and returns how many there were.
  long scan(String source) throws SQLException;
}
