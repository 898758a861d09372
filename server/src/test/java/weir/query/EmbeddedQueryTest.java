package weir.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.query.Site.lines;
import static weir.query.Site.path;
import static weir.query.Site.tree;
import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import weir.record.Counts;
import weir.testing.Setup;

class EmbeddedQueryTest implements QueryContract {
  private Site site;

  @BeforeAll
  void install() throws IOException {
    int kafkaPort;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      kafkaPort = free.getLocalPort();
    }
    var installation = Site.install(Setup.EMBEDDED);
    var weir = installation.serve("--kafka-port", Integer.toString(kafkaPort));
    site = new Site(installation, weir, weir, "127.0.0.1:" + kafkaPort);
  }

  @Override
  public Site site() {
    return site;
  }

  @Override
  public void breakStore() throws Exception {
    eventually().until(this::emptyWriteAheadLog);
    Files.write(recordsFile(), new byte[0]);
  }

  @Test
  void aStalledExportHoldsUpNeitherIngestionNorTheWriteAheadLog() throws Exception {
    try (var export = Site.open(site.api(), path("export", "source=" + site.largeSource()))) {
      for (int request = 0; request < 4; request++) {
        site.ingest("busy", lines(10_000, "{\"n\":%d}"));
      }

      assertThat(site.api().counts("busy")).isEqualTo(new Counts(40_000, 0, 0, 0, 0));
      eventually().until(this::emptyWriteAheadLog);
      assertThat(new String(export.readAllBytes(), UTF_8).lines()).hasSize(Site.LARGE_RECORDS);
    }
  }

  @Test
  void theCommandsPrintAggregatesFieldsAndNewRecords() throws Exception {
    site.ingest(
        "shell",
        "{\"room\":\"a\",\"t\":1} {\"room\":\"a\",\"t\":2} {\"room\":\"b\",\"t\":\"warm\"}"
            .replace("} {", "}\n{"));

    var aggregate = site.command("aggregate", "shell", "--group-by", "room", "--metric", "sum:t");
    var fields = site.command("fields", "shell", "--format", "table");
    var tail = site.command("tail", "shell", "--where", "t > 5", "--limit", "1");
    try {
      assertThat(tail.errorReader().readLine()).isEqualTo("Waiting for records.");
      site.ingest("shell-other", "{\"t\":9}");
      assertThat(output(aggregate))
          .containsExactly("{\"room\":\"a\",\"sum_t\":3}", "{\"room\":\"b\",\"sum_t\":null}");
      assertThat(aggregate.errorReader().readLine()).contains("skipped for their type: 1");
      assertThat(output(fields).getLast())
          .containsSubsequence("t", "number, text", "0.0%", "1", "2");

      site.ingest("shell", "[{\"t\":3},{\"t\":7},{\"t\":8}]");
      assertThat(output(tail))
          .map(line -> tree(line).get("payload"))
          .containsExactly(tree("{\"t\":7}"));
    } finally {
      tail.destroyForcibly();
    }
  }

  private static List<String> output(Process command) throws Exception {
    var lines = command.inputReader(UTF_8).lines().toList();
    assertThat(command.waitFor()).isZero();
    return lines;
  }

  /// SQLite can do this only while no reader holds a snapshot.
  private boolean emptyWriteAheadLog() throws Exception {
    try (var sqlite = DriverManager.getConnection("jdbc:sqlite:" + recordsFile());
        var statement = sqlite.createStatement();
        var result = statement.executeQuery("pragma wal_checkpoint(truncate)")) {
      return result.next() && !result.getBoolean("busy");
    }
  }

  private Path recordsFile() {
    return Path.of(site.installation().option("--data"), "store", "records.db");
  }
}
