package weir.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.catalog.sqlite.SqliteCatalog;
import weir.log.Topics;
import weir.record.Counts;
import weir.testing.Installation;
import weir.testing.Setup;

/// Starting, stopping, and refusing to start.
class ServeTest {
  @AutoClose private final Installation site = Setup.EMBEDDED.install();

  @Test
  void oneProcessOwnsItsPrivateFolderAndPortUntilItStopsCleanly() throws IOException {
    var weir = site.serve();
    var data = Path.of(site.option("--data"));
    weir.api().post("/api/ingestion/sources/a", "{\"n\":1}\n".repeat(20_000)).expect(202);

    assertThat(refusal(1)).singleElement().asString().contains("Another Weir", data.toString());
    assertThat(refusal(1, "--port", "" + weir.url().getPort(), "--data", data + "2"))
        .singleElement()
        .asString()
        .contains("port " + weir.url().getPort());
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data)))
        .isEqualTo("rwx------");
    assertThat(weir.stop()).isZero();
    assertThat(weir.output()).doesNotContain("ERROR", "WARN");

    weir.restart();
    weir.api().awaitSettled();
    assertThat(weir.api().counts("a")).isEqualTo(new Counts(20_000, 0, 0, 0, 0));
    assertThat(weir.stop()).isZero();

    try (var catalog = SqliteCatalog.open(data.resolve("catalog/catalog.db"))) {
      catalog
          .database()
          .change(
              sql -> sql.execute("update weir_migrations set version = '99' where version = '1'"));
    }
    assertThat(refusal(1)).singleElement().asString().contains("catalog", "newer Weir");
    Files.writeString(data.resolve("format"), "2\n");
    assertThat(refusal(1)).singleElement().asString().contains("data folder", "newer Weir");
  }

  @Test
  void thePipelineFileIsAppliedAtStartOnlyIfItChanged() throws IOException {
    var file =
        Files.writeString(site.folder().resolve("pipeline.yaml"), "sources: {a: {owner: file}}");
    var weir = site.with("--pipeline", file.toString()).serve();
    assertThat(weir.api().get("/api/pipeline").text()).contains("file");

    weir.api().put("/api/pipeline", "sources: {a: {owner: applied}}").expect(200);
    weir.stop();
    weir.restart();
    assertThat(weir.api().get("/api/pipeline").text()).contains("applied");

    weir.stop();
    Files.writeString(file, "sources:\n  a: {ownr: typo}");
    assertThat(refusal(1)).singleElement().asString().contains("pipeline.yaml:2:", "owner");
  }

  @Test
  void otherProgramsShareTheTopicsWhichAreTrimmedOnlyBehindThem() throws Exception {
    int port = Installation.freePort();
    var api = site.serve("--kafka-port", "" + port, "--log-retention", "1s").api();
    var raw = new TopicPartition(Topics.RAW, 0);
    try (var admin = Admin.create(Map.of("bootstrap.servers", "127.0.0.1:" + port))) {
      Callable<Long> oldest =
          () ->
              admin
                  .listOffsets(Map.of(raw, OffsetSpec.earliest()))
                  .partitionResult(raw)
                  .get()
                  .offset();
      admin.alterConsumerGroupOffsets("audit", Map.of(raw, new OffsetAndMetadata(2))).all().get();
      api.ingest("a", "{\"n\":1}\n".repeat(5));

      eventually().until(oldest, offset -> offset == 2);
      var deletion = api.post("/api/deletions", "{\"source\":\"a\",\"all\":true}").expect(200);
      assertThat(deletion.get("logClearBy").isNull()).isTrue();
      assertThat(deletion.get("blockedBy").toString()).contains("audit");

      admin.deleteConsumerGroups(List.of("audit")).all().get();
      eventually().until(oldest, offset -> offset == 5);
    }
  }

  @Test
  void aRoleOfItsOwnNamesTheServersThatItLacks() {
    assertThat(refusal(2, "--roles", "ingestion", "--kafka", "127.0.0.1:1").getFirst())
        .contains("--postgres, --redis")
        .doesNotContain("--mongodb");
    assertThat(Path.of(site.option("--data"))).doesNotExist();
  }

  @Test
  void exposureWithoutKeysIsRefused() {
    assertThat(refusal(1, "--allow-host", "weir.example"))
        .singleElement()
        .asString()
        .contains("WEIR_ADMIN_KEY");
  }

  @Test
  void aPasswordInAMalformedUrlIsNotPrinted() {
    assertThat(refusal(1, "--postgres", "postgresql://weir:hunter2/x@127.0.0.1:1/weir"))
        .singleElement()
        .asString()
        .contains("--postgres")
        .doesNotContain("hunter2");
  }

  private List<String> refusal(int exitCode, String... arguments) {
    var weir = site.launch(arguments);
    assertThat(weir.awaitExit()).as(weir.output()).isEqualTo(exitCode);
    return weir.output().lines().toList();
  }
}
