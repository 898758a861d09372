package weir.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Api.JSON;
import static weir.testing.Eventually.eventually;

import com.google.common.collect.Lists;
import com.mongodb.client.MongoClients;
import io.lettuce.core.RedisClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import weir.format.ReadOptions;
import weir.format.RecordFile;
import weir.log.Topics;
import weir.record.Counts;
import weir.testing.Api;
import weir.testing.Installation;
import weir.testing.RealServers;
import weir.testing.Setup;
import weir.testing.WeirProcess;

/// Two processes of each role, each given only the servers that it uses.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterTest {
  @AutoClose private Installation site;
  private List<WeirProcess> workers;
  private Api inA;
  private Api inB;
  private Api outA;
  private Api outB;
  private String mongodb;
  private String redis;

  @BeforeAll
  void start() {
    site = Setup.REAL_SERVERS.install();
    mongodb = site.option("--mongodb");
    redis = site.option("--redis");
    var query = pair("query");
    site.with("--mongodb", null);
    var ingestion = pair("ingestion");
    site.with("--mongodb", mongodb).with("--redis", null);
    workers = pair("processing");
    Stream.of(query, ingestion, workers).flatMap(List::stream).forEach(WeirProcess::awaitReady);
    inA = ingestion.get(0).api();
    inB = ingestion.get(1).api();
    outA = query.get(0).api();
    outB = query.get(1).api();
  }

  private List<WeirProcess> pair(String role) {
    return List.of(site.launch("--roles", role), site.launch("--roles", role));
  }

  @Test
  void eachNodeServesOnlyItsRole() {
    inA.get("/api/query/sources").expectProblem(404, "not_found");
    outA.post("/api/ingestion", "{}").expectProblem(404, "not_found");
    assertThat(inA.get("/health/ready").expect(200).get("dependencies").propertyNames())
        .containsExactly("log", "catalog", "cache");
    assertThat(Path.of(site.option("--data"))).doesNotExist();
  }

  @Test
  void aBackupSaysWhatToUseInstead() {
    assertThat(outA.post("/api/backup", "").expectProblem(409, "not_embedded").toString())
        .contains("pg_dump", "mongodump");
  }

  @ParameterizedTest
  @CsvSource({
    "penguins.json, 344",
    "birdstrikes.csv, 10000",
    "machine-temperature.csv, 22695",
    "earthquakes.ndjson, 1707"
  })
  void aFileGoesInThroughOneNodeAndComesOutOfAnotherEqual(String name, int records)
      throws IOException {
    var file = RealServers.data().resolve(name);
    var expected = new ArrayList<JsonNode>();
    RecordFile.check(file, null, ReadOptions.NONE)
        .forEach(payload ->
            expected.add(
                ((tools.jackson.databind.node.ObjectNode) JSON.readTree(payload.toString()))
                    .removeNulls()));

    inA.ingest(
        name,
        Files.readString(file),
        "Content-Type",
        name.endsWith(".csv") ? "text/csv" : "application/json");

    var exported = outB.export(name);
    assertThat(exported).hasSize(records);
    for (int i = 0; i < records; i++) {
      assertThat(exported.get(i).get("payload").equals(Api.BY_VALUE, expected.get(i)))
          .as("%s", expected.get(i))
          .isTrue();
    }
  }

  @Test
  void theWorkersShareThePartitionsAndNewRulesReachThemAll() {
    outA.put("/api/pipeline", "sources: {spread: {key: n, steps: [default: {ruled: true}]}}")
        .expect(200);
    var sent = new AtomicInteger();

    eventually()
        .until(() -> {
          var ids =
              inB.ingest(
                      "spread",
                      IntStream.range(0, 40)
                          .mapToObj(_ -> "{\"n\":" + sent.incrementAndGet() + "}")
                          .collect(joining("\n")))
                  .get("recordIds");
          return workers.stream()
              .allMatch(worker ->
                  ids.valueStream().anyMatch(id -> worker.output().contains(id.asString())));
        });

    assertThat(outB.export("spread"))
        .hasSize(sent.get())
        .allMatch(record -> record.at("/payload/ruled").asBoolean());
  }

  @Test
  void noNodeServesAStalePageOrLatest() {
    for (int n = 1; n <= 15; n++) {
      var page = "/api/query/records?source=fresh*";
      outA.get(page).expect(200);
      eventually().until(() -> outB.get(page).header("Cache-Status").contains("hit"));

      inA.ingest("fresh-" + n % 4, "{\"n\":" + n + "}");

      assertThat(outB.get(page).expect(200).get("records")).hasSize(n);
      assertThat(
              inB.get("/api/ingestion/latest/fresh-" + n % 4).expect(200).at("/payload/n").asInt())
          .isEqualTo(n);
    }
  }

  @Test
  void theServersOwnClientsSeeTheDocumentedShapes() {
    var ids = inA.ingest("seen", "[{},{\"at\":{\"floor\":2}}]").get("recordIds");
    var id = ids.get(1).asString();

    try (var client = RedisClient.create(redis);
        var connection = client.connect()) {
      assertThat(JSON.readTree(connection.sync().get("latest:seen")).get("recordId").asString())
          .isEqualTo(id);
      assertThat(connection.sync().ttl("latest:seen")).isBetween(1500L, 1800L);
    }
    try (var client = MongoClients.create(mongodb)) {
      var document =
          client
              .getDatabase(URI.create(mongodb).getPath().substring(1))
              .getCollection("ProcessedData")
              .find(new Document("recordId", id))
              .first();
      assertThat(document.getEmbedded(List.of("payload", "at", "floor"), Number.class).intValue())
          .isEqualTo(2);
      assertThat(document.getDate("processedAt")).isNotNull();
    }
    assertThat(onTopic(Topics.RAW, id).get("payload"))
        .isEqualTo(JSON.readTree("{\"at\":{\"floor\":2}}"));
    assertThat(
            onTopic(Topics.DEAD_LETTERS, ids.get(0).asString())
                .at("/originalRecord/source")
                .asString())
        .isEqualTo("seen");
  }

  /// The message that holds an id, after checking it against the schema that Weir serves.
  private JsonNode onTopic(String topic, String id) {
    try (var consumer =
        site.broker().consumer(Map.of("group.id", "test-" + topic, "max.poll.records", 10_000))) {
      consumer.subscribe(List.of(topic));
      var message =
          JSON.readTree(
              eventually()
                  .pollInSameThread()
                  .until(
                      () ->
                          Lists.newArrayList(consumer.poll(Duration.ofMillis(200))).stream()
                              .map(record -> record.value())
                              .filter(value -> value != null && value.contains(id))
                              .findFirst(),
                      Optional::isPresent)
                  .orElseThrow());
      var schema =
          com.networknt.schema.SchemaRegistry.withDefaultDialect(
                  com.networknt.schema.SpecificationVersion.DRAFT_2020_12)
              .getSchema(outA.get("/schemas/" + topic + ".json").expect(200));
      assertThat(schema.validate(message)).isEmpty();
      return message;
    }
  }

  @Test
  void messagesFromKcatAreStoredAndFoundByIdAndGarbageAmongThemIsNot() throws Exception {
    var id = UUID.randomUUID().toString();
    var dotNet =
        "{\"RecordId\":\"%s\",\"Source\":\"dotnet\",\"Payload\":{\"n\":1},\"IngestedAt\":\"2026-03-01T10:00:00.1234567+01:00\"}"
            .formatted(id);
    var kcat =
        new ProcessBuilder(
                RealServers.program("kcat").toString(),
                "-P",
                "-b",
                site.broker().address(),
                "-t",
                Topics.RAW)
            .start();
    try (var lines = kcat.outputWriter(UTF_8)) {
      lines.write("not json\n" + dotNet + "\n{\"source\":\"dotnet\"}\n");
    }
    assertThat(kcat.waitFor()).isZero();
    inA.awaitSettled();

    assertThat(outA.get("/api/query/records/" + id).expect(200).get("ingestedAt").asString())
        .isEqualTo("2026-03-01T09:00:00.123Z");
    assertThat(outA.counts("dotnet")).isEqualTo(new Counts(1, 0, 0, 1, 0));
    assertThat(outA.deadLetters("source=*"))
        .singleElement()
        .satisfies(letter ->
            assertThat(letter.get("originalBase64").binaryValue())
                .asString(UTF_8)
                .isEqualTo("not json"));
  }

  @Test
  void aCatalogRefusesAnotherStore() {
    var stranger = site.launch("--roles", "processing", "--mongodb", RealServers.mongodb());

    assertThat(stranger.awaitExit()).isEqualTo(1);
    assertThat(stranger.output()).contains("another record store");
  }
}
