package weir.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.dashjoin.jsonata.Jsonata;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import weir.expression.ExpressionFailed.Kind;
import weir.value.Bytes;
import weir.value.Json;

class ExpressionTest {
  private static final Instant NOW = Instant.parse("2026-05-04T03:02:01.234Z");
  private static final String INPUT =
      """
      {"n": 7, "x": 2.5, "s": "Hello  big world", "nil": null, "tags": ["a", "b", "a"], "none": [],
       "Body Mass (g)": 3750, "o": {"p": {"q": 1}, "r": [1, 2]}, "big": 9007199254740993,
       "long": 0.1234567890123456789,
       "items": [{"k": "u", "v": 3, "t": [1, 2]}, {"k": "w", "v": 1, "t": [3]}, {"k": "u", "v": 2}]}
      """;

  private static Object evaluate(String expression) {
    return Expression.compile(expression).evaluate(Json.read(Bytes.utf8(INPUT)), NOW);
  }

  static Stream<String> common() {
    return """
    n + x * 2 - -1 ;; n / 2 ;; n % 4 ;; 1 / 3 ;; missing + 1 ;; `Body Mass (g)` > 3000 ;; n = 7.0
    missing = 1 ;; missing != 1 ;; missing > 1 ;; nil = null ;; nil ;; missing ;; s < "I" ;; none
    n > 1 and x > 3 or true ;; "a" in tags ;; n in [1..9] ;; n & s & missing & true ;; o.p.q ;; o.r
    o."p".q ;; items.v ;; items.t ;; items.t[0] ;; (items.t)[0] ;; items[-1].v ;; items[k = "u"].v
    items[v > 2].k ;; items[v > 2].k[] ;; items[[0, 2]].v ;; items[9] ;; items.[k, v] ;; items.(v * 2)
    items.{"key": k} ;; items{k: $sum(v)} ;; items^(>v).k ;; items^(k, v).v ;; o.* ;; o.**.q
    items.($$.n + v) ;; tags[$ != "a"] ;; [n, tags, [1]] ;; {"a": n, "b": missing, "c": o.r}
    n > 5 ? "hi" : "lo" ;; n > 9 ? "hi" ;; missing ?? 4 ;; none ?: 5 ;; ($a := 2; $b := $a * n; $b)
    ($f := function($i) { $i < 2 ? 1 : $i * $f($i - 1) }; $f(10)) ;; /* note */ n
    s ~> $uppercase() ~> $substring(0, 5) ;; s ~> $length ;; tags.$uppercase() ;; $trim(s)
    $substring(s, -5) ;; $substringBefore(s, " ") ;; $substringAfter(s, "big") ;; $pad("7", -3, "0")
    $contains(s, "big") ;; $contains(s, /^hel/i) ;; $split(s, " ") ;; $split(s, /\\s+/, 2) ;; $split("abc", "")
    $replace(s, /(b)(ig)/, "$2$1") ;; $replace(s, "l", "L") ;; $match(s, /o(.)/) ;; $join(tags, "-")
    $replace(s, /o/, function($m) { $uppercase($m.match) }) ;; $base64decode($base64encode("é"))
    $encodeUrlComponent("a b&é") ;; $decodeUrlComponent("a%20b") ;; $string(o) ;; $string(x)
    $number("12.5") ;; $round(2.5) ;; $round(1234.567, -1) ;; $floor(-x) ;; $ceil(x) ;; $abs(-x)
    $power(2, 10) ;; $sqrt(2) ;; $sum(items.v) ;; $average(items.v) ;; $min(items.v) ;; $max(none)
    $formatNumber(1234.5, "#,##0.00") ;; $formatBase(255, 16) ;; $toMillis("2020-01-02T03:04:05Z")
    $fromMillis(86400000) ;; $fromMillis(0, "[D01]/[M01]/[Y0001] [H01]", "+0200") ;; $exists(nil)
    $exists(missing) ;; $not(none) ;; $boolean(tags) ;; $type(nil) ;; $count(tags) ;; $count(missing)
    $append(tags, n) ;; $reverse(tags) ;; $sort(items.v) ;; $distinct(tags) ;; $zip(tags, o.r)
    $sort(items, function($a, $b) { $a.v > $b.v }).v ;; $map(o.r, function($v, $i) { $v + $i })
    $map(tags, $uppercase) ;; $filter(o.r, function($v) { $v > 1 }) ;; $keys(o) ;; $lookup(o, "r")
    $reduce(items.v, function($a, $b) { $a * $b }, 2) ;; $merge([o, {"r": 0}]) ;; $spread(o)
    $each(o.p, function($v, $k) { $k & $v }) ;; $sift(o, function($v, $k) { $k = "r" })
    $single(items, function($i) { $i.k = "w" }).v ;; $uppercase(missing)
    """
        .lines()
        .flatMap(line -> Stream.of(line.split(" ;; ", -1)));
  }

  @ParameterizedTest
  @MethodSource("common")
  void agreesWithTheJsonataLibrary(String expression) {
    var wrapped = "{\"result\": " + expression + "}";
    var expected =
        Jsonata.jsonata(wrapped).evaluate(com.dashjoin.jsonata.json.Json.parseJson(INPUT));

    assertThat(evaluate(wrapped)).isEqualTo(Json.read(Json.write(expected)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          big + 0                           | 9007199254740993
          big * 10 + 1                      | 90071992547409931
          big = 9007199254740992            | false
          big > 9007199254740992            | true
          big in [9007199254740992]         | false
          big / 2                           | 4503599627370496.5
          $max([big, big - 1])              | 9007199254740993
          $sum([big, 2])                    | 9007199254740995
          $number("9007199254740993")       | 9007199254740993
          $string(long)                     | "0.1234567890123456789"
          -long + 1                         | 0.8765432109876543211
          0.1 + 0.2                         | 0.3
          19.99 * 100                       | 1999
          9223372036854775807 + 1           | 9223372036854775808
          $sort([big, 2.5, big - 1])[1]     | 9007199254740992
          $substring("😀ab", 1, 1)          | "a"
          [1, null][1]                      | null
          $now() & " " & $millis()          | "2026-05-04T03:02:01.234Z 1777863721234"
          $toMillis("1970-01-01T01:00:00")  | 3600000
          """)
  void isExact(String expression, String json) {
    assertThat(evaluate(expression)).isEqualTo(Json.read(Bytes.utf8(json)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ($f := function($i) { $f($i + 1) }; $f(0))                                | TOO_COSTLY
          ($f := function($i) { $i = 0 ? 0 : $f($i - 1) + $f($i - 1) }; $f(60))     | TOO_COSTLY
          [-9223372036854775807..9223372036854775807]                               | TOO_COSTLY
          [1..100000].[1..100000]                                                   | TOO_COSTLY
          $pad("", 2000000000)                                                      | TOO_COSTLY
          $reduce([1..64], function($s) { $s & $s }, "x")                           | TOO_COSTLY
          $reduce([1..64], function($o) { {"a": $o, "b": $o} }, 1)                  | TOO_COSTLY
          $reduce([1..9999], function($o) { {"a": $o} }, 1)                         | TOO_COSTLY
          $join([1..9999].("x"), $pad("", 999999))                                  | TOO_COSTLY
          $replace($pad("", 99999), " ", $pad("", 99999))                           | TOO_COSTLY
          $fromMillis(0, "[Y,999999999]")                                           | TOO_COSTLY
          $reduce([1..64], function($n) { $n * $n }, 3)                             | INEXACT
          1e999999999 + 1                                                           | INEXACT
          $sqrt(big)                                                                | INEXACT
          s > 20                                                                    | WRONG_INPUT
          nil + 1                                                                   | WRONG_INPUT
          {"a": n, "a": n}                                                          | WRONG_INPUT
          n / 0                                                                     | WRONG_INPUT
          $number("NaN")                                                            | WRONG_INPUT
          $toMillis("soon")                                                         | WRONG_INPUT
          [$sum]                                                                    | WRONG_INPUT
          """)
  void failsAndSaysHow(String expression, Kind kind) {
    assertThat(catchThrowableOfType(ExpressionFailed.class, () -> evaluate(expression)).kind())
        .isEqualTo(kind);
  }

  @Test
  void aPatternThatWouldBacktrackSimplyAnswers() {
    assertThat(evaluate("$contains($pad('', 5000, 'a') & '!', /^(a+)+$/)")).isEqualTo(false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $random()               | not available
          $map([1], $eval)        | not available
          $shuffle(tags)          | not available
          $rond(x)                | Did you mean $round?
          round(x)                | $round
          n == 1                  | character 4
          Body Mass > 1           | backticks
          s = “Hello”             | found "“"
          "open                   | closing
          $contains(s, /a(?=b)/)  | lookaround
          $contains(s, /((a{999}){999}){999}/) | regular expression
          items.%.n               | does not have
          """)
  void refusesWithAReason(String expression, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Expression.compile(expression))
        .withMessageContaining(reason);
  }

  @Test
  void aPastedNoBreakSpaceIsNotPartOfAName() {
    assertThat(evaluate("n\u00a0=\u00a07")).isEqualTo(true);
  }

  @Test
  void threadsShareNothing() {
    var expression = Expression.compile("($v := $ * 2; $v + $$)");

    assertThat(
            IntStream.range(0, 5_000)
                .parallel()
                .filter(i -> !expression.evaluate((long) i, NOW).equals(3L * i)))
        .isEmpty();
  }
}
