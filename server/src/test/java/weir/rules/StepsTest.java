package weir.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.rules.Outcomes.deadLetter;
import static weir.rules.Outcomes.outcome;
import static weir.rules.Outcomes.rules;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          rename: {a: b, b: a}            | {"a":1,"b":2}             | {"b":1,"a":2}
          rename: {a.b: c.d}              | {"a":{"b":1}}             | {"a":{},"c":{"d":1}}
          rename: {Sepal.Length: l}       | {"Sepal.Length":5}        | {"l":5}
          rename: {a: b}                  | {"a":1,"b":2}             | field_conflict at b
          rename: {a: '`b.c`'}            | {"a":1}                   | {"b.c":1}
          default: {a: no, b: 007, c: 1.0} | {"a":null,"x":1}         | {"x":1,"a":"no","b":"007","c":1}
          default: {a.b: 1}               | {"a":5}                   | field_conflict at a.b
          set: {b: a * 2, c: b + 1, d: z} | {"a":1}                   | {"a":1,"b":2,"c":3}
          set: {t: $now()}                | {"a":1}                   | {"a":1,"t":"2026-01-15T08:00:00.000Z"}
          set: {b: a * 2}                 | {"a":"x"}                 | expression_failed at b
          set: {b: a * a}                 | {"a":1234567890123456789} | inexact_value at b
          set: {b: '$pad("", 1600000)'}   | {"a":1}                   | record_too_large
          set: {b: '($f := function() {$f()}; $f())'} | {"a":1}       | rule_too_costly at b
          drop-if: a = 1                  | {"a":1}                   | filtered
          drop-if: z > 1                  | {"a":1}                   | {"a":1}
          drop-if: a                      | {"a":"false"}             | {"a":"false"}
          require: z.y > 1                | {"a":1}                   | requirement_failed at z.y
          remove: [a]                     | {"a":1}                   | empty_record
          remove: [l.a]                   | {"l":[{"a":1,"b":2},3]}   | {"l":[{"b":2},3]}
          mask: [a, b, c, z]              | {"a":1,"b":{"x":1},"c":[1]} | {"a":"***","b":"***","c":"***"}
          mask: [u.e]                     | {"u":[[{"e":1}],{"e":2}],"u.e":3} | {"u":[[{"e":"***"}],{"e":"***"}],"u.e":"***"}
          mask: [u.e]                     | {"u":{"e":1},"u":{"e":2,"\\u0065":3}} | {"u":{"e":"***"}}
          mask: [u.e]                     | {"u":"{\\"e\\":1}"}       | field_in_text at u.e
          lookup: {table: rooms, by: id, into: r} | {"id":7}          | {"id":7,"r":{"room":{"phone":"123"}}}
          lookup: {table: rooms, by: id, into: r} | {"id":9}          | {"id":9}
          lookup: {table: rooms, by: id, into: r} | {"id":8}          | lookup_failed at id
          lookup: {table: rooms, by: n, column: id, into: r, missing: dead-letter} | {"n":9} | lookup_failed at n
          lookup: {table: rooms, by: id, into: r, missing: drop} | {"id":9} | filtered
          cast: {l.n: number}             | {"l":[{"n":"1"},{"n":null},{}]} | {"l":[{"n":1},{"n":null},{}]}
          """)
  void aStepDoesWhatItSays(String step, String payload, String expected) {
    assertThat(outcome(rules("steps: [{" + step + "}]"), payload)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          number    | "0023"                | 23
          number    | " +.50 "              | 0.5
          number    | "9007199254740993"    | 9007199254740993
          number    | "1,5"                 |
          number    | "NaN"                 |
          number    | "1f"                  |
          number    | ""                    |
          number    | true                  |
          integer   | "12.0"                | 12
          integer   | 1.5                   |
          text      | 12345678.9            | "12345678.9"
          text      | 1234567890123456789012345678901234567891 | "1234567890123456789012345678901234567891"
          text      | [1]                   |
          boolean   | "YES"                 | true
          boolean   | 2                     |
          timestamp | "2026-03-29T02:30:00.123456"    | "2026-03-29T02:30:00.123456Z"
          timestamp | "2026-02-30T00:00:00Z"          |
          timestamp | "2026-01-01T00:00:00.1234567Z"  |
          timestamp | "2024-02-29T23:59:59.5Z"        | "2024-02-29T23:59:59.500000Z"
          timestamp | "2026-01-00T00:00:00Z"          |
          timestamp | "2026-01-01T24:30:00Z"          |
          timestamp | 1768464000                      |
          {type: timestamp, truncate: true}       | "2026-01-01T00:00:00.1234567Z" | "2026-01-01T00:00:00.123456Z"
          {type: timestamp, zone: Europe/Berlin}  | "2026-03-29T02:30:00"  |
          {type: timestamp, zone: Europe/Berlin}  | "2026-03-29T02:30:00Z" | "2026-03-29T02:30:00.000000Z"
          {type: timestamp, zone: Europe/Berlin}  | "2026-10-25T02:30:00"  |
          {type: timestamp, zone: Europe/Berlin, ambiguous: later} | "2026-10-25T02:30:00" | "2026-10-25T01:30:00.000000Z"
          {type: timestamp, format: dd/MM/yyyy HH:mm, zone: Europe/Madrid} | "01/07/2026 12:00" | "2026-07-01T10:00:00.000000Z"
          {type: timestamp, format: dd/MM/yyyy}   | "31/04/2026"   |
          {type: timestamp, format: yyyyMMdd}     | 20260115       | "2026-01-15T00:00:00.000000Z"
          {type: timestamp, format: dd/MMM/yyyy:HH:mm:ss Z} | "15/JAN/2026:09:00:00 +0100" | "2026-01-15T08:00:00.000000Z"
          {type: timestamp, format: epoch-s}      | -0.5           | "1969-12-31T23:59:59.500000Z"
          {type: timestamp, format: epoch-s}      | 1768464000000  |
          {type: timestamp, format: epoch-s}      | 1e-999999999   |
          {type: timestamp, format: epoch-ms}     | "1768464000001" | "2026-01-15T08:00:00.001000Z"
          """)
  void aCastIsExactOrADeadLetter(String type, String value, String expected) {
    assertThat(outcome(rules("steps: [{cast: {v: " + type + "}}]"), "{\"v\":" + value + "}"))
        .isEqualTo(expected == null ? "cast_failed at v" : "{\"v\":" + expected + "}");
  }

  @Test
  void onlyTheErrorOfADeadLetterQuotesTheValue() {
    var letter = deadLetter(rules("steps: [{remove: x}, {cast: {t: number}}]"), "{\"t\":\"warm\"}");

    assertThat(letter.error())
        .isEqualTo("s step 2 (cast): t is the text \"warm\", but has to be a number.");
    assertThat(letter.code() + letter.step() + letter.field()).doesNotContain("warm");
    assertThat(deadLetter(rules("steps: [{require: t > low}]"), "{\"t\":3}").error())
        .contains("t is the number 3", "low is absent");
  }

  @Test
  void aStepNeverChangesATableOrADefault() {
    var rules =
        rules(
            "steps: [{lookup: {table: rooms, by: id, into: r}}, {default: {d: {n: 1}}},"
                + " {set: {d.n: d.n + 1, r.room.phone: r.room.phone & 4}}]");

    assertThat(outcome(rules, "{\"id\":7}"))
        .isEqualTo(outcome(rules, "{\"id\":7}"))
        .contains("\"1234\"", "\"n\":2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {required: [b]}                                 | {"a":1}            | schema_violation at b
          {properties: {l: {items: {properties: {n: {type: integer}}}}}} | {"l":[{"n":1.0},{"n":"x"}]} | schema_violation at l.n
          {properties: {a: {maximum: 9007199254740992}}}  | {"a":9007199254740993} | schema_violation at a
          {properties: {a: {multipleOf: 0.01}}}           | {"a":19.99}        | {"a":19.99}
          {properties: {a: {format: date}}}               | {"a":"2026-02-30"} | schema_violation at a
          {properties: {a: {pattern: '^(a+)+$'}}}         | {"a":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"} | schema_violation at a
          {properties: {a: {$ref: '#/$defs/n'}}, $defs: {n: {type: number}}} | {"a":1} | {"a":1}
          {$schema: 'http://json-schema.org/draft-07/schema#', required: [a]} | {"a":1} | {"a":1}
          {allOf: [{$ref: '#'}]}                          | {"a":1}            | rule_too_costly
          """)
  void theSchemaJudgesTheCleanedPayload(String schema, String payload, String expected) {
    assertThat(outcome(rules("schema: " + schema), payload)).isEqualTo(expected);
  }
}
