package weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The commands against a server with scripted replies, for what a real Weir does not do on demand.
class ClientTest {
  private record Call(String uri, String key, String authorization, String body) {}

  private static final HttpHandler HANG_UP = HttpExchange::close;
  private static final HttpHandler NO_RECORDS = reply(200, "{`records`:[],`nextCursor`:null}");

  private static final Pattern JAR = Pattern.compile("/(?!weir-)([^/]+?)-\\d[^/]*\\.jar$");

  @TempDir Path folder;
  private final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          var headers = exchange.getRequestHeaders();
          calls.add(
              new Call(
                  exchange.getRequestURI().toString(),
                  headers.getFirst("Idempotency-Key"),
                  headers.getFirst("Authorization"),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          script.remove().handle(exchange);
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private static HttpHandler reply(int status, String json) {
    return exchange -> {
      var type = status < 300 ? "application/json" : "application/problem+json";
      exchange.getResponseHeaders().add("Content-Type", type);
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(json.replace('`', '"').getBytes(UTF_8));
      exchange.close();
    };
  }

  private Run weir(String... args) throws IOException {
    return Run.weir(folder, "http://127.0.0.1:" + server.getAddress().getPort(), args);
  }

  @Test
  void ingestRepeatsAChunkUnderItsKeyAndWaitsForTheHighestOffsets() throws Exception {
    script.addAll(
        List.of(
            reply(429, "{`detail`:`Busy.`}"),
            HANG_UP,
            reply(503, "{`code`:`outcome_unknown`,`detail`:`Unknown.`}"),
            reply(202, "{`position`:`t:0:9,t:1:5`}"),
            reply(202, "{`position`:`t:0:10`}"),
            reply(202, "{`settled`:false}"),
            reply(200, "{`settled`:true,`counts`:{`stored`:20001}}")));

    var run =
        weir("ingest", "a b", "-", "--batch", "é&").stdin("n\n" + "1\n".repeat(20_001)).finish();

    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(calls.subList(0, 4)).containsOnly(calls.getFirst());
    assertThat(calls.getFirst().uri()).isEqualTo("/api/ingestion/sources/a%20b?batch=%C3%A9%26");
    assertThat(calls.get(4).key()).isNotEqualTo(calls.getFirst().key());
    assertThat(calls.get(4).body()).isEqualTo("[{\"n\":1}]");
    assertThat(calls.getLast().uri()).contains("position=t%3A0%3A10%2Ct%3A1%3A5&");
    assertThat(run.json().getFirst().get("stored").count()).isEqualTo(20_001);
  }

  @Test
  void ingestGivesUpInTheEndAndSaysHowToResume() throws Exception {
    script.add(reply(503, "{`detail`:`The log is away.`}"));

    var run = weir("ingest", "a", "-", "--batch", "it's", "--retry-for", "0s").stdin("{}").finish();

    assertThat(run.exit()).isEqualTo(Exit.FAILED);
    assertThat(run.err()).contains("The log is away.", "--batch 'it'\\''s'");
  }

  @Test
  void ingestSendsNothingIfALaterFileIsBad() throws Exception {
    Files.writeString(folder.resolve("bad.csv"), "a;b\nx;1.234\n");

    var run = weir("ingest", "a", "-", "bad.csv").stdin("{}").finish();

    assertThat(run.exit()).isEqualTo(Exit.FAILED);
    assertThat(run.err())
        .startsWith("weir: bad.csv: Line 2")
        .contains("--decimal=comma")
        .hasLineCount(1);
    assertThat(calls).isEmpty();
  }

  @Test
  void anExportThatBreaksOffIsAFailure() throws Exception {
    script.add(exchange -> {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write("{}\n".getBytes(UTF_8));
      exchange.getResponseBody().flush();
      throw new IOException("Drops the connection.");
    });

    var run = weir("query", "--all").finish();

    assertThat(run.exit()).isEqualTo(Exit.FAILED);
    assertThat(run.err()).contains("broke").hasLineCount(1);
  }

  @Test
  void saysInOneLineThatNothingListens() throws Exception {
    var run = weir("ingest", "a", "-").stdin("{}");
    server.stop(0);

    assertThat(run.finish().exit()).isEqualTo(Exit.FAILED);
    assertThat(run.err()).contains("Nothing listens", "weir serve").hasLineCount(1);
  }

  @Test
  void anOptionBeatsItsVariableWhichBeatsTheConfigFile() throws Exception {
    script.add(NO_RECORDS);
    Files.writeString(
        folder.resolve("weir.conf"),
        "\ufeff# shared\r\nlimit = 1\r\norder: desc\r\napi-key = \"pa$$ ${x}\"\r\nseparator = ;\r\n");

    var run =
        weir("query", "@home", "--limit", "3", "--from", "-24h", "--config", "weir.conf")
            .env("WEIR_LIMIT", "2")
            .env("WEIR_ORDER", "asc")
            .env("WEIR_VERSION", "1.2")
            .finish();

    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(calls.getFirst().uri()).endsWith("?source=%40home&from=-24h&order=asc&limit=3");
    assertThat(calls.getFirst().authorization()).isEqualTo("Bearer pa$$ ${x}");
  }

  @Test
  void aVariableNeverChoosesWhatToDelete() throws Exception {
    var run = weir("delete", "orders").env("WEIR_ALL", "true").finish();

    assertThat(run.exit()).isEqualTo(Exit.MISUSE);
    assertThat(calls).isEmpty();
  }

  @Test
  void everyMistakeInAConfigFileIsMisuse() throws Exception {
    Files.writeString(folder.resolve("weir.conf"), "api-kye = secret\nsecret\n");

    var run = weir("status").env("WEIR_CONFIG", "weir.conf").finish();

    assertThat(run.exit()).isEqualTo(Exit.MISUSE);
    assertThat(run.err())
        .contains("line 1", "Did you mean \"api-key\"?", "line 2")
        .doesNotContain("secret");
  }

  @Test
  void ingestShowsABarAndLoadsOnlyWhatTheLauncherGivesAClient() throws Exception {
    script.add(reply(202, "{`position`:`t:0:1`}"));
    script.add(reply(200, "{`settled`:true,`counts`:{`stored`:1}}"));
    try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.csv.gz")))) {
      out.write("n\n1\n".getBytes(UTF_8));
    }

    var run =
        weir("ingest", "a", "a.csv.gz")
            .javaOption("-Dweir.stderr.columns=80")
            .javaOption("-Xlog:class+load:file=classes:none")
            .finish();

    assertThat(run.err()).contains("100%");
    var loaded = Files.readAllLines(folder.resolve("classes"));
    assertThat(loaded)
        .filteredOn(line -> line.startsWith("weir."))
        .isNotEmpty()
        .allMatch(line -> line.matches("weir\\.(cli|format|fault|value|record|settings)\\..*"));
    var launcher = Files.readString(Path.of(System.getProperty("weir.root"), "weir"));
    assertThat(loaded.stream().map(JAR::matcher).filter(Matcher::find).map(jar -> jar.group(1)))
        .contains("picocli")
        .filteredOn(library -> !launcher.contains("\"$lib\"/" + library + "-"))
        .isEmpty();
  }
}
