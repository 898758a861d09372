package weir.bench.rig;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import tools.jackson.databind.JsonNode;

/// A file with a record on each line after its header.
public record RecordsFile(Path path, int headerLines, int count) {
  public static RecordsFile ndjson(Lab lab, Shape shape, int count) throws IOException {
    return write(lab.path("records.ndjson"), List.of(), count, shape::json);
  }

  /// Takes a flat shape, none of whose values needs quotes.
  public static RecordsFile csv(Lab lab, Shape shape, int count) throws IOException {
    var header = String.join(",", shape.tree(0).propertyNames());
    IntFunction<String> row =
        n -> shape.tree(n).valueStream().map(JsonNode::asString).collect(joining(","));
    return write(lab.path("records.csv"), List.of(header), count, row);
  }

  /// The records of a user's file, over and over until they are about this large.
  public static RecordsFile repeating(Lab lab, Path sample, int bytes) throws IOException {
    var lines = Files.readAllLines(sample).stream().filter(line -> !line.isBlank()).toList();
    var header = lines.subList(0, sample.toString().endsWith(".csv") ? 1 : 0);
    var records = lines.subList(header.size(), lines.size());
    int count = Math.toIntExact((long) bytes * records.size() / Files.size(sample));
    var path = lab.path(sample.getFileName().toString());
    return write(path, header, count, n -> records.get(n % records.size()));
  }

  private static RecordsFile write(
      Path path, List<String> header, int count, IntFunction<String> record) throws IOException {
    try (var out = Files.newBufferedWriter(path)) {
      for (var line : header) {
        out.append(line).append('\n');
      }
      for (int n = 0; n < count; n++) {
        out.append(record.apply(n)).append('\n');
      }
    }
    return new RecordsFile(path, header.size(), count);
  }
}
