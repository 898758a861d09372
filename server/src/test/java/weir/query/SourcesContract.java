package weir.query;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.query.Site.column;
import static weir.query.Site.lines;
import static weir.query.Site.tree;

import org.junit.jupiter.api.Test;

interface SourcesContract {
  Site site();

  @Test
  default void aRecordComesWithItsSourcesDetailsAndADeadLetterWithALink() {
    var ids = site().ingest("described", "[{\"n\":1},{}]");

    var record = site().json("records/" + ids.get(0));
    assertThat(record.get("description").asString()).isEqualTo("Hall sensors");
    assertThat(record.get("owner").asString()).isEqualTo("facilities");
    assertThat(site().json("sources/described").get("lastIngestedAt"))
        .isEqualTo(record.get("ingestedAt"));

    var link =
        site()
            .ask("records/" + ids.get(1))
            .expectProblem(404, "dead_lettered")
            .get("deadLetter")
            .asString();
    assertThat(site().api().get(link).expect(200).get("recordId").asString()).isEqualTo(ids.get(1));
    site().ask("records/unknown").expectProblem(404, "not_found");
  }

  @Test
  default void anotherProducersIdIsFoundInEverySourceThatHasIt() {
    site().produce("twin-a", "order/7", "2026-01-01T00:00:00Z", "{\"in\":\"a\"}");
    site().produce("twin-b", "order/7", "2026-01-01T00:00:00Z", "{\"in\":\"b\"}");

    var first = site().json("records/order%2F7");
    assertThat(first.get("source").asString()).isEqualTo("twin-a");
    assertThat(first.get("alsoIn")).isEqualTo(tree("[\"twin-b\"]"));
    assertThat(site().json("records/order%2F7", "source=twin-b").at("/payload/in").asString())
        .isEqualTo("b");
  }

  @Test
  default void sourcesAndBatchesShowTheirCounts() {
    site().ingest("listed-a", "{\"n\":0}");
    var body =
        "[{\"source\":\"listed-a\",\"payload\":{\"n\":1}},{\"source\":\"listed-a\",\"payload\":{}},{\"source\":\"listed-b\",\"payload\":{\"n\":2}}]";
    site().worker().api().post("/api/ingestion?wait=true&batch=monday", body).expect(200);
    site().ingest("listed-b", "{\"n\":3}");

    var listed = site().json("sources", "source=listed-*").get("sources");
    assertThat(column(listed, "source")).containsExactly("listed-a", "listed-b");
    assertThat(listed.at("/0/counts"))
        .isEqualTo(
            tree("{\"stored\":2,\"duplicate\":0,\"filtered\":0,\"deadLettered\":1,\"deleted\":0}"));
    var recent = site().json("sources", "source=listed-*", "order=recent", "limit=1");
    assertThat(column(recent.get("sources"), "source")).containsExactly("listed-b");
    assertThat(recent.get("total").asInt()).isEqualTo(2);

    var batch = site().json("batches/monday");
    assertThat(batch.at("/counts/stored").asInt()).isEqualTo(2);
    assertThat(column(batch.get("sources"), "source")).containsExactly("listed-a", "listed-b");
    assertThat(site().ids("source=listed-*", "batch=monday")).hasSize(2);
    site().ask("batches/tuesday").expectProblem(404, "not_found");
    site().ask("sources/listed-c").expectProblem(404, "not_found");
  }

  @Test
  default void messagesWithNoSourceAreCountedUnderAStar() {
    site().produce("..", "nameless", "2026-01-01T00:00:00Z", "{\"n\":1}");

    assertThat(site().json("sources/*").at("/counts/deadLettered").asInt()).isEqualTo(1);
  }

  @Test
  default void queriesSpanHundredsOfSources() {
    var body = lines(600, "{\"source\":\"fleet-%1$d\",\"payload\":{\"n\":%1$d}}");
    site().worker().api().post("/api/ingestion", body).expect(202);
    site().worker().api().awaitSettled();
    var newest = site().ingest("fleet-7", "{\"n\":-1}").getFirst();

    var page = site().json("records", "source=fleet-*", "limit=3").get("records");
    assertThat(column(page, "source")).containsExactly("fleet-7", "fleet-599", "fleet-598");
    assertThat(site().json("records/" + newest).get("source").asString()).isEqualTo("fleet-7");
    assertThat(site().json("sources", "source=fleet-*").get("sources")).hasSize(600);
    assertThat(site().json("aggregate", "source=fleet-*").at("/rows/0/count").asInt())
        .isEqualTo(601);
    site().ask("records/unknown", "source=fleet-*").expectProblem(404, "not_found");
  }

  @Test
  default void fieldsShowTypesNullRatesAndRanges() {
    site()
        .ingest(
            "surveyed",
            """
            {"n":10,"at":"2026-01-02T01:00:00+02:00","place":{"a b":"x"},"tags":[1]}
            {"n":2.5,"at":"2026-01-01 23:30","place":{"a b":null}}
            {"n":"many"}
            {"n":-1}
            """);

    var survey = site().json("sources/surveyed/fields");

    assertThat(survey.get("sampled").asInt()).isEqualTo(4);
    assertThat(survey.get("fields"))
        .isEqualTo(
            tree(
                """
                [{"field":"n","label":"n","type":"number","types":{"number":3,"text":1},"nullRate":0.0,"distinct":4,"min":-1,"max":10},
                 {"field":"at","label":"at","type":"timestamp","types":{"timestamp":2},"nullRate":0.5,"distinct":2,
                  "min":"2026-01-01T23:00:00.000Z","max":"2026-01-01T23:30:00.000Z"},
                 {"field":"place.`a b`","label":"place.a b","type":"text","types":{"text":1},"nullRate":0.75,"distinct":1,"min":"x","max":"x"},
                 {"field":"tags","label":"tags","type":"array","types":{"array":1},"nullRate":0.75,"distinct":1,"min":null,"max":null}]
                """));
  }
}
