package weir.bench.rig;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import weir.bench.measure.Check;

/// The kinds of record. Each is made from its number `n` alone, so any copy can be checked, and has
/// values that vary, so that compression does not flatter it.
public enum Shape {
  SENSOR,
  NARROW,
  WIDE,
  NESTED,
  LARGE;

  public static final int DEVICES = 500;

  private static final Instant FIRST_READING = Instant.parse("2026-01-01T00:00:00Z");

  public static String device(int n) {
    return "device-" + n % DEVICES;
  }

  /// Whether this sensor record has the status `test`, as one in a hundred does.
  public static boolean isTest(int n) {
    return n % 100 == 50;
  }

  public String json(int n) {
    var random = new SplittableRandom(n);
    var members =
        switch (this) {
          case SENSOR -> sensor(n, random);
          case NARROW -> at(n) + ",\"value\":" + decimal(random) + ",\"ok\":true,\"unit\":\"kPa\"";
          case WIDE -> wide(random);
          case NESTED -> at(n) + ",\"order\":" + order(random);
          case LARGE -> at(n) + ",\"text\":\"" + words(random, 2_900) + "\"";
        };
    return "{\"n\":" + n + ",\"deviceId\":\"" + device(n) + "\"," + members + "}";
  }

  public JsonNode tree(int n) {
    return JsonMapper.shared().readTree(json(n));
  }

  /// Fails unless this is some record of this shape, whole and unchanged.
  public void verify(JsonNode payload) {
    Check.equal("A payload", payload, tree(payload.required("n").intValue()));
  }

  /// How many records make up about this much JSON.
  public int countIn(int bytes) {
    return bytes / json(100_000).length();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "%s (%,d B)", name().toLowerCase(Locale.ROOT), json(100_000).length());
  }

  private static String sensor(int n, SplittableRandom random) {
    return at(n)
        + (",\"temp\":" + decimal(random) + ",\"humidity\":" + random.nextInt(100))
        + (",\"pressure\":" + decimal(random) + ",\"battery\":" + random.nextInt(100))
        + (",\"status\":\"" + (isTest(n) ? "test" : "ok") + "\",\"site\":\"hall-" + n % 7)
        + ("\",\"firmware\":\"v2.4." + n % 5)
        + ("\",\"operatorEmail\":\"shift" + random.nextInt(40) + "@example.com\"");
  }

  private static String wide(SplittableRandom random) {
    return IntStream.range(0, 80)
        .mapToObj(i -> "\"field" + i + "\":" + (i % 4 == 0 ? text(random, 1) : decimal(random)))
        .collect(joining(","));
  }

  private static String order(SplittableRandom random) {
    var lines =
        IntStream.range(0, 5)
            .mapToObj(_ ->
                "{\"sku\":%s,\"price\":{\"amount\":%s,\"currency\":\"EUR\"},\"tags\":[%s,%s]}"
                    .formatted(text(random, 1), decimal(random), text(random, 1), text(random, 1)))
            .collect(joining(","));
    return "{\"customer\":{\"name\":%s,\"address\":{\"street\":%s,\"at\":[%s,%s]}},\"lines\":[%s]}"
        .formatted(text(random, 2), text(random, 3), decimal(random), decimal(random), lines);
  }

  private static String at(int n) {
    return "\"at\":\"" + FIRST_READING.plusSeconds(n) + "\"";
  }

  // Never whole, since a store may give 20.0 back as 20.
  private static String decimal(SplittableRandom random) {
    return random.nextInt(40) + "." + random.nextInt(10) + "5";
  }

  private static String text(SplittableRandom random, int words) {
    return "\"" + words(random, words) + "\"";
  }

  private static String words(SplittableRandom random, int count) {
    return random
        .ints(count, 1, 5_000)
        .mapToObj(word -> Integer.toString(word * 429_467, 36))
        .collect(joining(" "));
  }
}
