package weir.store;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.store.Samples.all;
import static weir.store.Samples.own;
import static weir.store.Samples.series;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.testing.RealServers;
import weir.value.Bytes;
import weir.value.Json;
import weir.where.FieldPath;

/// The answers that every store gives to aggregates.
public interface AggregatingContract {
  RecordStore store();

  /// A line of JSON for each row, and then the count of skipped values.
  private List<String> ask(Selection selection, String groupBy, Interval interval, String metrics) {
    var result =
        store()
            .aggregate(
                selection,
                new Aggregation(
                    Arrays.stream(metrics.split(",", -1)).map(Metric::parse).toList(),
                    groupBy == null ? List.of() : List.of(FieldPath.parse(groupBy)),
                    interval));
    var lines = new ArrayList<String>();
    for (var row : result.rows()) {
      lines.add(
          (row.time() == null ? "" : row.time() + " ")
              + (groupBy == null ? "" : Json.write(row.group()) + " ")
              + Json.write(row.values()));
    }
    lines.add("skipped " + result.skipped());
    return lines;
  }

  private static Selection timed(String source) {
    return Selection.of(List.of(Selection.Source.named(source).withTime(FieldPath.of("at"))));
  }

  @Test
  default void addsNumbersAndCountsWhatItSkips() {
    store()
        .write(
            series(
                "mixed",
                "{\"v\":1}",
                "{\"v\":\"1\"}",
                "{\"v\":true}",
                "{\"v\":[1]}",
                "{\"v\":{\"x\":1}}",
                "{\"v\":null}",
                "{\"w\":1}"));

    assertThat(ask(all("mixed"), null, null, "count,count:v,sum:v,avg:v,max:v,first:v,last:v"))
        .containsExactly("[7,5,1,1,1,1,{\"x\":1}]", "skipped 4");
    assertThat(ask(all("mixed"), "v", null, "count"))
        .containsExactly("[null] [2]", "[true] [1]", "[1] [1]", "[\"1\"] [1]", "skipped 2");
    assertThat(ask(all("nothing"), null, null, "count,sum:v"))
        .containsExactly("[0,null]", "skipped 0");
  }

  @Test
  default void sumsAreExactOrRefused() {
    var row =
        "{\"big\":9223372036854775807,\"real\":0.1,\"wide\":0.1234567890123456789,\"huge\":1e308}";
    store().write(series("sums", row, row, row));

    assertThat(ask(all("sums"), null, null, "sum:big,avg:big,sum:real,sum:wide,min:wide"))
        .startsWith(
            "[27670116110564327421,9223372036854775807,0.3,0.3703703670370370367,0.1234567890123456789]");
    assertThatThrownBy(() -> ask(all("sums"), null, null, "sum:huge"))
        .extracting("code")
        .isEqualTo("sum_out_of_range");
  }

  @Test
  default void bucketsFollowTheWallClockWhenItIsSetBack() {
    var start = Instant.parse("2026-10-24T22:00:00Z");
    store()
        .write(
            IntStream.range(0, 26)
                .mapToObj(h ->
                    own(
                        "dst",
                        -h,
                        "{\"at\":\"" + start.plusSeconds(3600L * h) + "\",\"h\":" + h + "}"))
                .toList());
    store().write(series("dst", "{\"at\":\"yesterday\"}"));
    var berlin = ZoneId.of("Europe/Berlin");

    assertThat(ask(timed("dst"), null, Interval.parse("1d", berlin), "count,first:h,last:h"))
        .containsExactly(
            "2026-10-24T22:00:00Z [25,0,24]", "2026-10-25T23:00:00Z [1,25,25]", "skipped 1");
    assertThat(ask(timed("dst"), null, Interval.parse("6h", berlin), "count"))
        .startsWith("2026-10-24T22:00:00Z [7]", "2026-10-25T05:00:00Z [6]");
    assertThat(ask(timed("dst"), null, Interval.parse("1h", berlin), "count")).hasSize(27);
    assertThat(ask(timed("dst"), null, Interval.parse("1w", UTC), "count"))
        .startsWith("2026-10-19T00:00:00Z [26]");
    assertThat(ask(timed("dst"), null, Interval.parse("3mo", berlin), "count"))
        .startsWith("2026-09-30T22:00:00Z [26]");
  }

  @Test
  default void anAnswerThatIsTooLargeIsRefused() {
    var text = "x".repeat(1_000_000);
    store()
        .write(
            IntStream.range(0, 17)
                .mapToObj(i -> own("wordy", i, "{\"t\":\"" + i + text + "\"}"))
                .toList());

    assertThatThrownBy(() -> ask(all("wordy"), "t", null, "count"))
        .extracting("code")
        .isEqualTo("too_many_rows");
  }

  @Test
  default void knowsHowMuchPenguinsWeigh() throws IOException {
    var file = Bytes.of(Files.readAllBytes(RealServers.data().resolve("penguins.json")));
    store()
        .write(
            ((List<?>) Json.read(file))
                .stream().map(p -> own("penguins", 0, Json.write(p).toString())).toList());

    assertThat(store().count(Samples.where("penguins", "`Body Mass (g)` > 5000"))).isEqualTo(61);
    assertThat(ask(all("penguins"), "Species", null, "avg:Body Mass (g)"))
        .containsExactly(
            "[\"Adelie\"] [3700.66225165563]",
            "[\"Chinstrap\"] [3733.08823529412]",
            "[\"Gentoo\"] [5076.0162601626]",
            "skipped 0");
  }
}
