package weir.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import tools.jackson.databind.JsonNode;
import weir.log.Topics;
import weir.testing.Api;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.WeirProcess;

/// A running Weir that the query tests share. Each test keeps to sources of its own.
///
/// @param worker ingests and processes
/// @param reader answers queries; it may be the same process
record Site(Installation installation, WeirProcess worker, WeirProcess reader, String kafka) {
  static final String PIPELINE =
      """
      sources:
        described:
          description: Hall sensors
          owner: facilities
        clocked:
          time: at
        indexed-*:
          indexes: [device]
        tail-*:
          key: n
          steps:
            - drop-if: kind = "test"
            - mask: [email]
        replayed:
          steps:
            - require: n > 0
      """;

  /// A source that is larger than all the buffers between the store and a client.
  private static final String LARGE = "large";

  static final int LARGE_RECORDS = 240;

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static Installation install(Setup setup) {
    return setup.install().withEnv("WEIR_ADMIN_KEY", "the-admin-key-of-the-query-tests-0123456789");
  }

  Site {
    reader.api().put("/api/pipeline", PIPELINE).expect(200);
  }

  Api api() {
    return reader.api();
  }

  /// Returns the records' ids once they have settled.
  List<String> ingest(String source, String body, String... headers) {
    return texts(worker.api().ingest(source, body, headers).get("recordIds"));
  }

  /// Writes to the raw topic as another producer would, and waits until that has settled.
  void produce(String source, String recordId, String ingestedAt, String payload) {
    var text = new StringSerializer();
    try (var producer =
        new KafkaProducer<>(Map.<String, Object>of("bootstrap.servers", kafka), text, text)) {
      var envelope =
          "{\"recordId\":\"%s\",\"source\":\"%s\",\"ingestedAt\":\"%s\",\"payload\":%s}"
              .formatted(recordId, source, ingestedAt, payload);
      var _ = producer.send(new ProducerRecord<>(Topics.RAW, source, envelope));
    }
    worker.api().awaitSettled();
  }

  String largeSource() {
    if (api().counts(LARGE).stored() == 0) {
      for (int half = 0; half < 2; half++) {
        ingest(
            LARGE, lines(LARGE_RECORDS / 2, "{\"n\":%d,\"text\":\"" + "x".repeat(100_000) + "\"}"));
      }
    }
    return LARGE;
  }

  /// The path of a query route, with parameters given as `name=value` and not yet escaped.
  static String path(String route, String... parameters) {
    var query = new ArrayList<String>();
    for (var parameter : parameters) {
      int equals = parameter.indexOf('=') + 1;
      query.add(parameter.substring(0, equals) + Api.encode(parameter.substring(equals)));
    }
    return "/api/query/" + route + "?" + String.join("&", query);
  }

  Api.Answer ask(String route, String... parameters) {
    return api().get(path(route, parameters));
  }

  JsonNode json(String route, String... parameters) {
    return ask(route, parameters).expect(200);
  }

  /// The ids on the first page.
  List<String> ids(String... parameters) {
    return column(json("records", parameters).get("records"), "recordId");
  }

  /// A reply that the caller reads at its own pace.
  static InputStream open(Api api, String path, String... headers)
      throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(api.url().resolve(path))
            .header("Authorization", "Bearer " + api.key());
    if (headers.length > 0) {
      request.headers(headers);
    }
    var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    assertThat(response.statusCode()).isEqualTo(200);
    return response.body();
  }

  /// A client with a new `read` key for some sources.
  Api reading(String name, String pattern) {
    var body = "{\"name\":\"%s\",\"scopes\":[\"read\"],\"source\":\"%s\"}".formatted(name, pattern);
    return api().as(api().post("/api/keys", body).expect(201).get("key").asString());
  }

  Process command(String... arguments) throws IOException {
    var builder = new ProcessBuilder(WeirProcess.command(List.of(arguments)));
    builder
        .environment()
        .putAll(Map.of("WEIR_URL", api().url().toString(), "WEIR_API_KEY", api().key()));
    return builder.start();
  }

  /// NDJSON in which `%d` counts from 0.
  static String lines(int count, String template) {
    return String.join("\n", IntStream.range(0, count).mapToObj(template::formatted).toList());
  }

  static List<String> column(Iterable<JsonNode> rows, String name) {
    var cells = new ArrayList<String>();
    rows.forEach(row -> cells.add(row.get(name).asString()));
    return cells;
  }

  static JsonNode tree(String json) {
    return Api.JSON.readTree(json);
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asString).toList();
  }
}
