package weir.faults.traffic;

import java.util.ArrayList;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import weir.faults.history.Kind;
import weir.faults.history.Sent;

/// Makes requests from a seed. For one thread.
final class Drafts {
  /// The sources that a delivery names begin with this.
  static final String DELIVERED = "load-";

  private static final int SOURCES = 4;
  private static final int DEVICES = 16;
  private static final long TAGS_PER_AUTHOR = 1_000_000_000;
  private static final int ONE_ODD_RECORD_IN = 20;

  private final SplittableRandom random;
  private long nextTag;

  /// Each `author` has its own tags and its own stream of chance.
  Drafts(long seed, int author) {
    nextTag = author * TAGS_PER_AUTHOR;
    random = new SplittableRandom(seed ^ nextTag);
  }

  /// Good and bad records. Three such requests in four have a key, and one in fifty is malformed.
  Draft mixed(int size) {
    return draft(
        size,
        this::anySource,
        this::anyKind,
        random.nextInt(4) > 0,
        random.nextInt(50) == 0,
        false);
  }

  /// Good records for most keys.
  Draft good() {
    return draft(SOURCES * DEVICES, this::anySource, () -> Kind.GOOD, true, false, false);
  }

  /// One good record, whose sender waits for it to settle, and gives up if that takes long.
  Draft awaited(String source) {
    return draft(1, () -> source, () -> Kind.GOOD, false, false, true);
  }

  RandomGenerator random() {
    return random;
  }

  private Draft draft(
      int size,
      Supplier<String> sources,
      Supplier<Kind> kinds,
      boolean keyed,
      boolean malformed,
      boolean waits) {
    var idempotencyKey = keyed ? "request-" + nextTag : null;
    var records = new ArrayList<Sent>();
    var body = new StringBuilder();
    for (int i = 0; i < size; i++) {
      long tag = nextTag++;
      var source = sources.get();
      var kind = kinds.get();
      var device = "d" + random.nextInt(DEVICES);
      var payload = Payloads.write(tag, device, kind, random);
      var key = source.startsWith(DELIVERED) ? (source + '/' + device).intern() : null;
      records.add(new Sent(tag, source, key, kind, Payloads.expected(source, payload)));
      body.append("{\"source\":\"")
          .append(source)
          .append("\",\"payload\":")
          .append(payload)
          .append("}\n");
    }
    return new Draft(
        records, body + (malformed ? "{\"source\":" : ""), idempotencyKey, malformed, waits);
  }

  private String anySource() {
    return (DELIVERED + random.nextInt(SOURCES)).intern();
  }

  private Kind anyKind() {
    var kinds = Kind.values();
    return random.nextInt(ONE_ODD_RECORD_IN) == 0 ? kinds[random.nextInt(kinds.length)] : Kind.GOOD;
  }
}
