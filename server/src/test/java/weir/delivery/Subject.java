package weir.delivery;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import weir.engine.testing.FakeApi;
import weir.testing.Api;

/// One test's delivery and the API that it sends to. Its source or topic has the same name, and its
/// records are numbered by the field `n`.
final class Subject implements AutoCloseable {
  private static final AtomicInteger COUNT = new AtomicInteger();

  final String name = "d" + COUNT.incrementAndGet();
  final FakeApi target = new FakeApi();
  final Api weir;

  Subject(Api weir) {
    this.weir = weir;
  }

  /// Applies a pipeline file, in which `NAME` and `API` stand for the name and the API's address.
  void apply(String yaml) {
    weir.put("/api/pipeline", yaml.replace("NAME", name).replace("API", target.url("")))
        .expect(200);
  }

  /// Applies a pipeline with this delivery alone, given as the inside of a YAML flow map.
  void deliver(String settings) {
    apply("deliveries: {NAME: {url: 'API/one', bulk: {url: 'API/many'}, " + settings + "}}");
  }

  void ingest(int from, int to) {
    weir.ingest(name, IntStream.range(from, to).mapToObj(Subject::payload).collect(joining("\n")));
  }

  static String payload(int n) {
    return "{\"n\":" + n + ",\"k\":" + n % 50 + "}";
  }

  JsonNode status() {
    return weir.get("/api/deliveries/" + name).expect(200);
  }

  JsonNode order(String verb) {
    return weir.post("/api/deliveries/" + name + "/" + verb, "").expect(200);
  }

  JsonNode await(String field, Object value) {
    return eventually()
        .until(this::status, s -> s.path(field).asString("").equals(value.toString()));
  }

  /// The `n` of each record that the API took, in the order in which it took them.
  List<Integer> taken() {
    return target.takenRecords().stream()
        .map(record -> record.get("payload") instanceof Map<?, ?> payload ? payload : record)
        .map(payload -> ((Long) payload.get("n")).intValue())
        .toList();
  }

  /// Every record came, none first came ahead of an earlier one of its key, and each key's last
  /// word is its newest record.
  void assertAllCameInOrderPerKey(int count) {
    var seen = new HashSet<Integer>();
    var last = new HashMap<Integer, Integer>();
    var early = new HashSet<Integer>();
    for (int n : taken()) {
      if (n >= 50 && !seen.contains(n - 50)) {
        early.add(n);
      }
      seen.add(n);
      last.put(n % 50, n);
    }
    assertThat(seen.size()).isEqualTo(count);
    assertThat(early).isEmpty();
    assertThat(last.values()).allMatch(n -> n >= count - 50);
  }

  @Override
  public void close() {
    target.close();
  }
}
