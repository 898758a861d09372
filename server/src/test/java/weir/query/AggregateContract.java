package weir.query;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.query.Site.column;
import static weir.query.Site.tree;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import weir.testing.RealServers;

interface AggregateContract {
  Site site();

  /// Loads a file of public data, and returns the parameter that selects it.
  private String load(String file) throws IOException {
    var type = file.endsWith(".csv") ? "text/csv" : "application/json";
    site().ingest(file, Files.readString(RealServers.data().resolve(file)), "Content-Type", type);
    return "source=" + file;
  }

  private long count(String... parameters) {
    return site().json("aggregate", parameters).at("/rows/0/count").longValue();
  }

  @Test
  default void penguinsWeighWhatTheyAreKnownTo() throws IOException {
    var source = load("penguins.json");

    assertThat(count(source)).isEqualTo(344);
    assertThat(count(source, "where=$not($exists(Sex)) or $not($exists(`Body Mass (g)`))"))
        .isEqualTo(10);
    assertThat(site().ids(source, "where=`Body Mass (g)` > 5000", "limit=1000")).hasSize(61);
    assertThat(
            site()
                .json("aggregate", source, "groupBy=Species", "metric=avg:Body Mass (g)")
                .get("rows"))
        .map(row ->
            String.format(
                Locale.ROOT,
                "%s %.2f",
                row.get("Species").asString(),
                row.get("avg_Body Mass (g)").asDouble()))
        .containsExactly("Adelie 3700.66", "Chinstrap 3733.09", "Gentoo 5076.02");
  }

  @Test
  default void birdStrikesCostWhatTheyAreKnownTo() throws IOException {
    var source = load("birdstrikes.csv");

    assertThat(
            site().json("aggregate", source, "metric=count", "metric=sum:Cost Total $").get("rows"))
        .isEqualTo(tree("[{\"count\":10000,\"sum_Cost Total $\":40545276}]"));
    assertThat(count(source, "where=$not($exists(`Speed IAS in knots`))")).isEqualTo(2836);
    assertThat(count(source, "where=`Effect Amount of damage` = \"None\"")).isEqualTo(8939);
  }

  @Test
  default void integersAndDecimalsCompareAsOneTypeInNestedRecords() throws IOException {
    var source = load("earthquakes.ndjson");

    assertThat(count(source, "where=properties.mag > -100")).isEqualTo(1707);
    assertThat(count(source, "where=properties.mag >= 4.5")).isEqualTo(85);
    assertThat(count(source, "where=properties.mag in [-1, 0, 1, 2, 3, 4, 5, 6, 7]")).isEqualTo(69);
  }

  @Test
  default void aFileChartsOverItsOwnDaysWithNoRuleWritten() throws IOException {
    var source = load("machine-temperature.csv");

    var days =
        site()
            .json(
                "aggregate",
                source,
                "time=timestamp",
                "interval=1d",
                "metric=count",
                "metric=first:value")
            .get("rows");

    assertThat(days).hasSize(80);
    assertThat(days.valueStream().mapToLong(day -> day.get("count").longValue()).sum())
        .isEqualTo(22_695);
    assertThat(days.get(0))
        .isEqualTo(
            tree(
                "{\"time\":\"2013-12-02T00:00:00.000Z\",\"count\":33,\"first_value\":73.96732207}"));
    assertThat(site().json("aggregate", source, "groupBy=timestamp").get("rows")).hasSize(22_683);
    var clock = site().json("sources/machine-temperature.csv/fields").at("/fields/0");
    assertThat(List.of(clock.get("min").asString(), clock.get("max").asString()))
        .containsExactly("2013-12-02T21:15:00.000Z", "2014-02-19T15:25:00.000Z");
  }

  @Test
  default void valuesCountOnlyWithinTheirType() {
    var ids =
        site()
            .ingest(
                "mixed", "[{\"v\":1},{\"v\":\"1\"},{\"v\":true},{\"v\":[1]},{\"v\":{\"x\":1}}]");

    assertThat(site().api().export("mixed"))
        .map(record -> record.at("/payload/v").toString())
        .containsExactly("1", "\"1\"", "true", "[1]", "{\"x\":1}");
    assertThat(site().ids("source=mixed", "where=v = 1")).containsExactly(ids.getFirst());
    assertThat(site().ids("source=mixed", "where=v > 0")).containsExactly(ids.getFirst());
    assertThat(site().json("aggregate", "source=mixed", "metric=sum:v"))
        .isEqualTo(tree("{\"rows\":[{\"sum_v\":1}],\"skipped\":4,\"columns\":[\"sum_v\"]}"));
  }

  @Test
  default void daysFollowTheZonesClockAndNoColumnHidesAnother() {
    site()
        .ingest(
            "spring",
            """
            {"at":"2026-03-28T23:00:00Z","time":"night"}
            {"at":"2026-03-29T21:59:59Z","time":"night"}
            {"at":"2026-03-29T22:00:00Z","time":"night"}
            """);

    var rows =
        site()
            .json(
                "aggregate",
                "source=spring",
                "time=at",
                "interval=1d",
                "tz=Europe/Madrid",
                "groupBy=time")
            .get("rows");

    assertThat(rows)
        .isEqualTo(
            tree(
                """
                [{"time":"2026-03-29T00:00:00.000+01:00","payload.time":"night","count":2},
                 {"time":"2026-03-30T00:00:00.000+02:00","payload.time":"night","count":1}]
                """));
    var unescaped =
        site()
            .api()
            .get("/api/query/aggregate?source=spring&time=at&interval=1mo&tz=+05:30")
            .expect(200);
    assertThat(column(unescaped.get("rows"), "time"))
        .containsExactly("2026-03-01T00:00:00.000+05:30");
    for (var mistake : List.of("tz=Mars/Olympus", "interval=often", "metric=median:x")) {
      site().ask("aggregate", mistake).expectProblem(400, "bad_parameter");
    }
  }
}
