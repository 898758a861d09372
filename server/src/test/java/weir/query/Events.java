package weir.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import weir.testing.Api;

/// A client of the tail.
final class Events implements AutoCloseable {
  private final BufferedReader lines;
  private String lastId;

  /// Returns once the first heartbeat has come.
  Events(Api api, String path, String... headers) throws IOException, InterruptedException {
    lines = new BufferedReader(new InputStreamReader(Site.open(api, path, headers), UTF_8));
    lastId = readUpTo("id: ");
  }

  /// The next record, or null if the stream has ended.
  JsonNode next() throws IOException {
    var data = readUpTo("data: ");
    return data == null ? null : Site.tree(data);
  }

  List<JsonNode> next(int count) throws IOException {
    var records = new ArrayList<JsonNode>();
    while (records.size() < count) {
      records.add(next());
    }
    return records;
  }

  String lastId() {
    return lastId;
  }

  private String readUpTo(String field) throws IOException {
    for (String line; (line = lines.readLine()) != null; ) {
      lastId = line.startsWith("id: ") ? line.substring("id: ".length()) : lastId;
      if (line.startsWith(field)) {
        return line.substring(field.length());
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
