package weir.faults.traffic;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.TreeSet;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import weir.faults.history.History;
import weir.faults.history.Kind;

/// Writes the harness's records, and recognises them again. It uses none of Weir's own JSON code.
final class Payloads {
  static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  private static final Pattern TAG = Pattern.compile("\"#(\\d+)\"");
  private static final List<String> AWKWARD_VALUES =
      List.of(
          "9007199254740993",
          "-9223372036854775808",
          "0.1234567890123456789",
          "123456789012345678901234567890",
          "1.5e300",
          "\"a\\u0000b \\ud83d\\ude00 Ünï \\\"quoted\\\"\\n\"",
          "\"00417\"",
          "{\"$date\":5,\"a.b\":null,\"\":[]}",
          "[1,\"1\",true,null,[{}]]",
          "false");

  private Payloads() {}

  static String write(long tag, String device, Kind kind, RandomGenerator random) {
    var name = "\"#" + tag + '"';
    var common = "{\"tag\":" + name + ",\"device\":\"" + device + "\",\"note\":null,\"celsius\":";
    var usual = common + random.nextInt(-40, 60) + '.' + random.nextInt(100);
    return switch (kind) {
      case GOOD ->
          usual + ",\"reading\":" + AWKWARD_VALUES.get(random.nextInt(AWKWARD_VALUES.size())) + '}';
      case UNWANTED -> usual + ",\"status\":\"test\"}";
      case MENDABLE -> usual + ",\"amount\":\"a dozen\"}";
      case OUT_OF_RANGE -> common + "-300}";
      case INEXACT -> usual + ",\"reading\":0." + "1234567891".repeat(4) + '}';
      case EMPTY -> '{' + name + ":null}";
      case NOT_AN_OBJECT -> name;
    };
  }

  /// The tag in any JSON text that holds one payload, or -1.
  static long tagIn(String json) {
    var tag = TAG.matcher(json);
    return tag.find() ? Long.parseLong(tag.group(1)) : -1;
  }

  /// The fingerprint of what should come out, which is the payload less its top-level nulls.
  static long expected(String source, String payload) {
    var tree = JSON.readTree(payload);
    return fingerprint(source, tree instanceof ObjectNode object ? object.removeNulls() : tree);
  }

  /// Takes a stored record, as queries and deliveries give it.
  static History.Copy copyOf(JsonNode record) {
    var payload = record.path("payload");
    return new History.Copy(
        tagIn(payload.path("tag").toString()),
        idOf(record),
        fingerprint(record.path("source").asString(), payload));
  }

  static UUID idOf(JsonNode record) {
    return UUID.fromString(record.path("recordId").asString());
  }

  private static long fingerprint(String source, JsonNode payload) {
    var hasher = Hashing.murmur3_128().newHasher().putUnencodedChars(source);
    add(payload, hasher);
    return hasher.hash().asLong();
  }

  /// Neither the spelling of a number nor the order of fields counts.
  private static void add(JsonNode value, Hasher hasher) {
    hasher.putUnencodedChars(value.getNodeType().name()).putInt(value.size());
    if (value.isObject()) {
      for (var name : new TreeSet<>(value.propertyNames())) {
        add(value.path(name), hasher.putUnencodedChars(name));
      }
    } else if (value.isArray()) {
      value.forEach(element -> add(element, hasher));
    } else {
      hasher.putUnencodedChars(
          value.isNumber()
              ? value.decimalValue().stripTrailingZeros().toString()
              : value.toString());
    }
  }
}
