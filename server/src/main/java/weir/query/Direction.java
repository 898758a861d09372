package weir.query;

import weir.store.Order;

/// The values of `order`.
enum Direction {
  ASC,
  DESC;

  Order order() {
    return this == ASC ? Order.OLDEST_FIRST : Order.NEWEST_FIRST;
  }
}
