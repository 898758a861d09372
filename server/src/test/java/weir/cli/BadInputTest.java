package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.http.BadRequestsContract;
import weir.testing.*;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.SharedWeir;
import weir.testing.WeirProcess;

/// Whatever is wrong with a request or a command, the answer is a refusal that says so.
class BadInputTest {
  private static final String KEY = "the-walks-own-admin-key-0123456789";
  private static final String[] CSV = {"Content-Type", "text/csv"};

  @Nested
  class Embedded extends SharedWeir implements BadRequestsContract {
    Embedded() {
      super(Setup.EMBEDDED);
    }

    @Override
    protected void configure(Installation installation) {
      installation.withEnv("WEIR_ADMIN_KEY", KEY);
    }

    @Test
    void noCommandEndsInAStackTrace(@TempDir Path folder) throws Exception {
      var java = new ArrayList<>(WeirProcess.command(List.of()));
      java.set(java.indexOf(Main.class.getName()), CommandWalk.class.getName());

      var walk =
          Run.of(folder, java)
              .env("WEIR_URL", weir().url().toString())
              .env("WEIR_API_KEY", KEY)
              .env("WEIR_DEBUG", "1")
              .finish();

      assertThat(
              walk.err()
                  .lines()
                  .filter(line ->
                      line.matches(
                          "(?s).*(bug in Weir|Exception|Weir failed to answer|\tat weir).*"))
                  .map("%.200s"::formatted)
                  .distinct())
          .isEmpty();
      assertThat(walk.err().lines().toList().getLast())
          .matches("Ran \\d{4}, with exit codes \\[0, 1, 2(, 3)?]");
    }

    @Test
    void aFileThatWouldUndoTheRulesIsRefused() {
      var table = "/api/pipeline/tables/rooms";
      var loaded = api().put(table, "Rooms\n\nid,area\na,5\nb,7\nTotal,12\n", CSV).expect(200);
      api()
          .put(
              "/api/pipeline",
              "sources: {hall: {steps: [lookup: {table: rooms, by: id, into: room}]}}")
          .expect(200);

      assertThat(loaded.get("rows").asInt()).isEqualTo(2);
      assertThat(loaded.get("notes").toString()).contains("title row", "totals");
      api().put(table, "ID,area\na,5\n", CSV).expectProblem(400, "bad_table");
      api().put("/api/pipeline", "\n").expectProblem(400, "bad_pipeline");
      api().ingest("hall", "{\"id\":\"b\"}");
      assertThat(api().export("hall").getFirst().at("/payload/room/area").asInt()).isEqualTo(7);
    }
  }

  @Nested
  class OnRealServers extends SharedWeir implements BadRequestsContract {
    OnRealServers() {
      super(Setup.REAL_SERVERS);
    }

    @Override
    protected void configure(Installation installation) {
      installation.withEnv("WEIR_ADMIN_KEY", KEY);
    }
  }
}
