package weir.query;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.query.Site.path;

import java.util.List;
import org.junit.jupiter.api.Test;

interface IsolationContract {
  Site site();

  @Test
  default void aKeyForSomeSourcesSeesNothingOfOthersThroughAnyRouteOrTheCache() {
    var body =
        """
        {"source":"team-open","payload":{"v":"ours"}}
        {"source":"team-hidden","payload":{"v":"hidden"}}
        {"source":"team-hidden","payload":{}}
        """;
    var ids =
        site()
            .worker()
            .api()
            .post("/api/ingestion?wait=true&batch=shared", body)
            .expect(200)
            .get("recordIds");
    var since =
        site().json("batches/shared").get("firstIngestedAt").asString() + "&time=ingestedAt";
    var narrow = site().reading("narrow", "team-o*");

    for (var route : List.of("records?", "export?", "export?format=csv&", "aggregate?groupBy=v&")) {
      for (var selection :
          List.of("source=team-*", "source=*&from=" + since, "batch=shared&from=" + since)) {
        var path = "/api/query/" + route + selection;
        assertThat(site().api().get(path).text()).as(path).contains("ours", "hidden");
        assertThat(narrow.get(path).text()).as(path).contains("ours").doesNotContain("hidden");
      }
    }
    for (var route : List.of("sources", "sources?source=team-*", "batches/shared")) {
      assertThat(site().api().get("/api/query/" + route).text()).contains("team-hidden");
      assertThat(narrow.get("/api/query/" + route).text())
          .contains("team-open", "\"deadLettered\":0")
          .doesNotContain("hidden", "\"deadLettered\":1");
    }
    narrow.get(path("records/" + ids.get(0).asString())).expect(200);
    narrow.get(path("records/" + ids.get(1).asString())).expectProblem(404, "not_found");
    narrow.get(path("records/" + ids.get(2).asString())).expectProblem(404, "not_found");
  }

  @Test
  default void namingAnotherSourceIsForbiddenWhetherOrNotItExists() {
    site().ingest("theirs", "{\"n\":1}");
    var narrow = site().reading("naming", "mine-*");

    for (var source : List.of("theirs", "nobodys")) {
      for (var route : List.of("records", "records/1", "export", "aggregate", "tail", "sources")) {
        narrow
            .get(path(route, "source=mine-a", "source=" + source))
            .expectProblem(403, "forbidden");
      }
      narrow.get(path("sources/" + source)).expectProblem(403, "forbidden");
      narrow.get(path("sources/" + source + "/fields")).expectProblem(403, "forbidden");
    }
    narrow.get(path("sources/*")).expectProblem(403, "forbidden");
    narrow.as(null).get(path("records")).expectProblem(401, "unauthorized");
  }

  @Test
  default void aTailKeepsToItsKeysSourcesAndEndsWhenTheKeyIsRevoked() throws Exception {
    try (var tail = new Events(site().reading("watcher", "watched-*"), path("tail", "source=*"))) {
      site().ingest("unwatched", "{\"n\":1}");
      site().ingest("watched-new", "{\"n\":2}");
      assertThat(tail.next().get("source").asString()).isEqualTo("watched-new");

      site().api().send("DELETE", "/api/keys/watcher", new byte[0]).expect(200);
      site().ingest("watched-new", "{\"n\":3}");

      assertThat(tail.next()).isNull();
    }
  }
}
