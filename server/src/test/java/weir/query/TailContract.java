package weir.query;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.query.Site.column;
import static weir.query.Site.lines;
import static weir.query.Site.path;
import static weir.query.Site.tree;

import java.util.ArrayList;
import org.junit.jupiter.api.Test;

interface TailContract {
  Site site();

  @Test
  default void theTailShowsEachNewStoredRecordOnceAndCleaned() throws Exception {
    site().ingest("tail-a", "{\"kind\":\"before\"}");
    try (var tail =
        new Events(site().api(), path("tail", "source=tail-a", "where=kind != \"dull\""))) {
      site().ingest("tail-other", "{\"kind\":\"elsewhere\"}");
      var body =
          "[{\"kind\":\"test\"},{},{\"kind\":\"dull\"},{\"kind\":\"real\",\"email\":\"a@example.com\"}]";
      site().ingest("tail-a", body, "Idempotency-Key", "sent-twice");
      site().ingest("tail-a", body, "Idempotency-Key", "sent-twice");
      assertThat(tail.next().get("payload"))
          .isEqualTo(tree("{\"kind\":\"real\",\"email\":\"***\"}"));

      site().produce("tail-a", "late", "2001-01-01T00:00:00Z", "{\"kind\":\"late\"}");
      site().produce("tail-a", "late", "2001-01-01T00:00:00Z", "{\"kind\":\"late\"}");
      site().produce("tail-a", "last", "2002-01-01T00:00:00Z", "{\"kind\":\"last\"}");
      assertThat(column(tail.next(2), "recordId")).containsExactly("late", "last");
    }
  }

  @Test
  default void theTailResumesAfterTheLastEventThatWasRead() throws Exception {
    var path = path("tail", "source=tail-resumed");
    var sent = new ArrayList<String>();
    var seen = new ArrayList<String>();
    String lastId;
    try (var tail = new Events(site().api(), path)) {
      sent.addAll(site().ingest("tail-resumed", lines(600, "{\"n\":%d}")));
      seen.addAll(column(tail.next(275), "recordId"));
      lastId = tail.lastId();
    }
    sent.addAll(site().ingest("tail-resumed", lines(100, "{\"n\":%d}")));

    try (var tail = new Events(site().api(), path, "Last-Event-ID", lastId)) {
      seen.addAll(column(tail.next(425), "recordId"));
    }

    assertThat(seen).containsExactlyInAnyOrderElementsOf(sent);
    site().api().get(path, "Last-Event-ID", "7").expectProblem(400, "bad_parameter");
  }

  @Test
  default void aReplayedRecordShowsWhenItsReplaySettles() throws Exception {
    var id = site().ingest("replayed", "{\"n\":0}").getFirst();
    String quietId;
    try (var tail = new Events(site().api(), path("tail", "source=replayed"))) {
      quietId = tail.lastId();
      site().api().put("/api/pipeline", Site.PIPELINE.replace("n > 0", "n >= 0")).expect(200);
      site().api().post("/api/dead-letters/replay", "{\"source\":\"replayed\"}").expect(200);

      assertThat(tail.next().get("recordId").asString()).isEqualTo(id);
    }
    try (var tail =
        new Events(site().api(), path("tail", "source=replayed"), "Last-Event-ID", quietId)) {
      assertThat(tail.next().get("recordId").asString()).isEqualTo(id);
    }
  }
}
