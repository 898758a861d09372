package weir.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import weir.expression.Expression;
import weir.expression.ExpressionFailed;
import weir.testing.Fuzzing;
import weir.value.Bytes;
import weir.value.Json;

class RulesFuzzTest {
  private static final String PAYLOAD =
      "{\"a\":1,\"s\":\"é😀 x\",\"o\":{\"n\":null,\"d\":1e400},\"t\":[2.5,[\"x\"],{\"a\":true}]}";

  static Stream<byte[]> expressions() {
    return Fuzzing.seeds(
        "$round(a * 1.8 + 32, 1) & s",
        "t[0..1].a ?? o.* ?: **",
        "($f := function($x){$x > 3 ? $x : $f($x + 1)}; $f(a) % -o.d / 7)",
        "$replace(s, /(x+)|é/i, ~$1~) ~> $split(' ') ~> $join()",
        "[1..9]^(>$){$string($): $sum(t[0])}",
        "$formatNumber($power(a, 2), '#,##0.0') in $map($keys(o), $uppercase)",
        "$fromMillis($toMillis($now())) = $pad($substring(s, -2, 1), 5)");
  }

  /// It is refused with a message, or gives JSON, the same each time, and leaves its input alone.
  @MethodSource
  @FuzzTest(maxDuration = Fuzzing.DURATION)
  void expressions(byte[] input) {
    Expression expression;
    try {
      expression = Expression.compile(new String(input, UTF_8));
    } catch (IllegalArgumentException mistake) {
      assertThat(mistake).isExactlyInstanceOf(IllegalArgumentException.class);
      return;
    }
    var payload = Json.read(Bytes.utf8(PAYLOAD));
    assertThat(result(expression, payload)).isEqualTo(result(expression, payload));
    assertThat(payload).isEqualTo(Json.read(Bytes.utf8(PAYLOAD)));
  }

  private static Object result(Expression expression, Object payload) {
    try {
      var value = expression.evaluate(payload, Instant.EPOCH);
      return Expression.ABSENT.equals(value) ? value : Json.write(value);
    } catch (ExpressionFailed failure) {
      return failure.kind();
    }
  }

  static Stream<byte[]> pipelineFiles() {
    return Fuzzing.seeds(
        "sources:\n  s*: &a\n    key: k\n    retention: 9d\n    steps:\n      - cast: {a: {type: timestamp, format: dd/MM/yyyy, zone: UTC}}\n      - set: {b: a & 1}\n    schema: {type: object, required: [a]}\n  t: {<<: *a}\n",
        "deliveries: {d: {sources: [s], url: ~http://localhost/{a}~, rate: 1/s, bulk: {url: 'http://localhost', max-bytes: 1MB}}}");
  }

  @MethodSource
  @FuzzTest(maxDuration = Fuzzing.DURATION)
  void pipelineFiles(byte[] input) {
    assertThat(Pipeline.check(new String(input, UTF_8)))
        .allMatch(mistake -> mistake.line() >= 1 && mistake.line() <= input.length + 1);
  }
}
