package weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.concurrent.VirtualThreads;
import weir.engine.testing.FakeApi;
import weir.record.Counts;
import weir.testing.Api;
import weir.testing.Installation;
import weir.testing.RealServers;
import weir.testing.Setup;
import weir.testing.WeirProcess;

/// Backs up a Weir that is ingesting, deleting, failing to deliver and stuck in an export.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BackupTest {
  private static final String ADMIN = "the admin key of the backup test";
  private static final int PER_REQUEST = 200;
  private static final int EXPORTED = 40;
  private static final String PIPELINE =
      """
      sources:
        load: {steps: [{drop-if: n % 10 = 0}, {require: n % 10 != 1}]}
      deliveries:
        out: {sources: load, url: 'API', bulk: {url: 'API'}, max-backoff: 200ms}
      """;

  private final Installation site = Setup.EMBEDDED.install().withEnv("WEIR_ADMIN_KEY", ADMIN);
  private final FakeApi target = new FakeApi();
  private final Path backup = site.folder().resolve("weir.tar.gz");
  private final AtomicInteger requests = new AtomicInteger();
  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
  private WeirProcess original;
  private String readKey;
  private Set<Integer> acknowledgedBeforeBackup;

  @BeforeAll
  void backUpUnderLoad() throws Exception {
    original = site.serve();
    var api = original.api();
    api.put("/api/pipeline", PIPELINE.replace("API", target.url("/"))).expect(200);
    readKey =
        api.post("/api/keys", "{\"name\":\"r\",\"scopes\":[\"read\",\"raw\"]}")
            .expect(201)
            .get("key")
            .asString();
    send(api, requests.getAndIncrement());
    eventually()
        .until(() ->
            delivery(api, "delivered").equals("" + PER_REQUEST * 8 / 10)
                && delivery(api, "lag").equals("0"));
    target.answer(_ -> FakeApi.Answer.of(503));
    api.ingest("large", ("{\"t\":\"" + "x".repeat(500_000) + "\"}\n").repeat(EXPORTED));

    var loading = new AtomicBoolean(true);
    Runnable ingest = () -> send(api, requests.getAndIncrement());
    Runnable delete =
        () -> {
          api.ingest("doomed", "{\"n\":1}\n".repeat(50));
          api.post("/api/deletions", "{\"source\":\"doomed\",\"all\":true}").expect(200);
        };
    var load = Stream.of(ingest, ingest, delete).map(work -> repeat(work, loading)).toList();
    try (var stalled = new Socket(original.url().getHost(), original.url().getPort())) {
      var export =
          "GET /api/query/export?source=large HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
              + ADMIN
              + "\r\n\r\n";
      stalled.getOutputStream().write(export.getBytes(UTF_8));
      assertThat(new String(stalled.getInputStream().readNBytes(12), UTF_8)).endsWith("200");
      eventually().until(() -> acknowledged.size() > 10);
      acknowledgedBeforeBackup = Set.copyOf(acknowledged);
      succeeded(weir("backup", backup.toString()));
    } finally {
      loading.set(false);
    }
    load.forEach(CompletableFuture::join);
  }

  @AfterAll
  void stop() throws IOException {
    target.close();
    site.close();
  }

  @Test
  void theOriginalWentOnUndisturbed() throws IOException {
    original.api().awaitSettled();
    var data = Path.of(site.option("--data"));
    long tenth = requests.longValue() * PER_REQUEST / 10;

    assertThat(original.api().counts("load")).isEqualTo(new Counts(8 * tenth, 0, tenth, tenth, 0));
    assertThat(original.output()).doesNotContain("ERROR", "locked");
    assertThat(data.resolve("backup-in-progress")).doesNotExist();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
        .isEqualTo("rw-------");
  }

  @Test
  void theRestoredWeirHasEverythingOnceAndCarriesOn() throws Exception {
    original.api().post("/api/deliveries/out/pause", "").expect(200);
    eventually().until(() -> delivery(original.api(), "state").equals("paused"));
    var data = site.folder().resolve("restored here").toString();
    var restore = succeeded(weir("restore", backup.toString(), "--data", data));
    assertThat(restore.json())
        .singleElement()
        .extracting(line -> line.get("data").text())
        .isEqualTo(data);
    var restored = site.serve("--data", data);
    var api = restored.api();
    target.answer(_ -> FakeApi.Answer.OK);
    api.awaitSettled();

    var stored = storedNumbers(api.as(readKey));
    var counts = api.counts("load");
    assertThat(Set.copyOf(stored)).hasSameSizeAs(stored).hasSize((int) counts.stored());
    assertThat(
            Set.copyOf(stored)
                .containsAll(kept(acknowledgedBeforeBackup.stream().mapToInt(n -> n))))
        .isTrue();
    assertThat(counts.duplicate()).isZero();
    assertThat(api.export("large")).hasSize(EXPORTED);
    assertThat(delivery(api, "state")).isEqualTo("paused");
    assertThat(target.takenRecords()).hasSize(PER_REQUEST * 8 / 10);
    api.post("/api/deletions", "{\"source\":\"doomed\",\"all\":true}").expect(200);
    assertThat(api.counts("doomed").deleted()).isEqualTo(api.counts("doomed").stored());

    // Senders cannot know what the backup caught, so they send everything again.
    IntStream.range(0, requests.get()).forEach(request -> send(api, request));
    api.awaitSettled();
    var expected = kept(IntStream.range(0, requests.get()));
    assertThat(storedNumbers(api).stream().sorted().toList()).isEqualTo(expected);
    assertThat(api.counts("load").deadLettered()).isEqualTo(expected.size() / 8);
    assertThat(api.counts("load").duplicate()).isEqualTo(counts.stored() + counts.deadLettered());

    api.post("/api/deliveries/out/resume", "").expect(200);
    eventually().until(() -> delivery(api, "lag").equals("0"));
    assertThat(deliveredNumbers().stream().distinct().sorted().toList()).isEqualTo(expected);
    assertThat(deliveredNumbers())
        .as("what had been delivered before the backup")
        .filteredOn(n -> n < PER_REQUEST)
        .doesNotHaveDuplicates();

    var letter = api.deadLetters("source=load").getLast().get("id").asString();
    api.put("/api/pipeline", "sources: {}").expect(200);
    api.post("/api/dead-letters/replay", "{\"ids\":[\"" + letter + "\"]}").expect(200);
    eventually().until(() -> api.counts("load").stored() == expected.size() + 1);
    assertThat(restored.output()).doesNotContain("ERROR");
    restored.kill();
  }

  @Test
  void backupNeedsTheAdminScopeAndOverwritesNothingUnasked() throws Exception {
    var absent = site.folder().resolve("absent.tar.gz");

    assertThat(refused(weir("backup", absent.toString(), "--api-key", readKey))).contains("admin");
    assertThat(refused(weir("backup", backup.toString()))).contains("--replace");
    assertThat(site.folder()).isDirectoryNotContaining("glob:**{absent.tar.gz,.part}");
  }

  @Test
  void aRefusedRestoreLeavesItsFolderAsItWas() throws Exception {
    var whole = Files.readAllBytes(backup);
    var cut = Files.write(site.folder().resolve("cut"), Arrays.copyOf(whole, whole.length / 2));
    var data = site.folder().resolve("refused");

    assertThat(refused(weir("restore", "cut", "--data", "refused"))).contains("cut is cut off");
    assertThat(data).isEmptyDirectory();

    Files.move(cut, data.resolve("mine"));
    assertThat(refused(weir("restore", backup.toString(), "--data", "refused")))
        .contains("not an empty folder");
    assertThat(data.toFile().list()).containsExactly("mine");

    Files.writeString(data.resolve("format"), "restoring\n");
    var serve = site.launch("--data", data.toString());
    assertThat(serve.awaitExit()).isEqualTo(Exit.FAILED);
    assertThat(serve.output()).contains("did not finish");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          weir-backup.json   | "format":1                                | newer.tar.gz has format 2
          weir-backup.json   | "dataFormat":1                            | data folder has format 2
          store/records.db   | pragma user_version = 2                   | records.db has format 2
          catalog/catalog.db | update weir_migrations set version = '2'  | catalog has format 2
          """)
  void aBackupFromANewerWeirIsRefused(String name, String change, String cause) throws Exception {
    var folder = Files.createTempDirectory(site.folder(), "unpacked");
    var tar = List.of(RealServers.program("tar").toString());
    succeeded(Run.of(folder, tar, "-xzf", backup.toString()));
    var file = folder.resolve(name);
    if (name.endsWith(".db")) {
      try (var sqlite = DriverManager.getConnection("jdbc:sqlite:" + file);
          var statement = sqlite.createStatement()) {
        statement.execute(change);
      }
    } else {
      Files.writeString(file, Files.readString(file).replace(change, change.replace('1', '2')));
    }
    var repack = new ArrayList<>(List.of("-czf", "../newer.tar.gz", "weir-backup.json"));
    repack.addAll(
        Api.JSON.readTree(folder.resolve("weir-backup.json")).get("files").propertyNames());
    succeeded(Run.of(folder, tar, repack.toArray(String[]::new)));

    assertThat(refused(weir("restore", "newer.tar.gz", "--data", "newer")))
        .contains(cause, "newer Weir");
    assertThat(site.folder().resolve("newer/format")).doesNotExist();
  }

  private Run weir(String... args) throws IOException {
    return Run.weir(site.folder(), original.url().toString(), args).env("WEIR_API_KEY", ADMIN);
  }

  private static Run succeeded(Run run) throws Exception {
    assertThat(run.finish().exit()).as(run.err()).isZero();
    return run;
  }

  private static String refused(Run run) throws Exception {
    assertThat(run.finish().exit()).as(run.err()).isEqualTo(Exit.FAILED);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).hasLineCount(1);
    return run.err();
  }

  private void send(Api api, int request) {
    var body = numbers(request).mapToObj(n -> "{\"n\":" + n + "}").collect(joining("\n"));
    api.post("/api/ingestion/sources/load", body, "Idempotency-Key", "r" + request).expect(202);
    acknowledged.add(request);
  }

  private static CompletableFuture<Boolean> repeat(Runnable work, AtomicBoolean wanted) {
    return VirtualThreads.call(() -> {
      while (wanted.get()) {
        work.run();
      }
      return true;
    });
  }

  private static IntStream numbers(int request) {
    return IntStream.range(request * PER_REQUEST, (request + 1) * PER_REQUEST);
  }

  /// The numbers of these requests that the rules keep.
  private static List<Integer> kept(IntStream requests) {
    return requests.flatMap(BackupTest::numbers).filter(n -> n % 10 > 1).boxed().toList();
  }

  private static List<Integer> storedNumbers(Api api) {
    return api.export("load").stream().map(record -> record.at("/payload/n").asInt()).toList();
  }

  private List<Integer> deliveredNumbers() {
    return target.takenRecords().stream()
        .map(record -> ((Long) ((Map<?, ?>) record.get("payload")).get("n")).intValue())
        .toList();
  }

  private static String delivery(Api api, String field) {
    return api.get("/api/deliveries/out").expect(200).path(field).asString("");
  }
}
