package weir.demo;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import weir.value.Json;

/// A shop's orders. A few are for nothing, and a few go where the warehouse does not ship.
final class Orders {
  static final String UNSERVED_COUNTRY = "Antarctica";

  private static final List<String> COUNTRIES =
      List.of("Brazil", "Canada", "Germany", "India", "Japan", "Kenya");

  private record Product(String name, int cents) {}

  private static final List<Product> PRODUCTS =
      List.of(
          new Product("paddle", 6450),
          new Product("dry bag", 1890),
          new Product("river map", 950),
          new Product("life jacket", 8900));

  private final Random random;
  private long number = 100_000;

  Orders(Random random) {
    this.random = random;
  }

  List<Sample> next(int count, Instant at) {
    return Stream.generate(() -> order(at)).limit(count).toList();
  }

  private Sample order(Instant at) {
    number++;
    var product = PRODUCTS.get(random.nextInt(PRODUCTS.size()));
    int customer = random.nextInt(1, 5000);
    var country =
        number % 3000 == 5 ? UNSERVED_COUNTRY : COUNTRIES.get(customer % COUNTRIES.size());
    return new Sample(
        "orders",
        Json.object(
            "orderId",
            number,
            "placedAt",
            at,
            "product",
            product.name,
            "quantity",
            number % 400 == 3 ? 0 : random.nextInt(1, 5),
            "cents",
            product.cents,
            "customer",
            Json.object("email", "customer" + customer + "@example.com", "country", country)));
  }
}
