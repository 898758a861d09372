package weir.store;

import java.util.Comparator;

/// The two directions in which records are read.
public enum Order {
  OLDEST_FIRST,
  NEWEST_FIRST;

  public Comparator<RecordKey> keys() {
    return this == OLDEST_FIRST ? Comparator.naturalOrder() : Comparator.reverseOrder();
  }
}
