package weir.cli;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.fault.Problem;
import weir.format.RawJson;

/// `--format` for a command that prints either a table or JSON.
final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table or ndjson. Default: table on a terminal, ndjson in a pipe.")
  @Nullable String format;

  boolean isTable() {
    return isTable(format, "table or ndjson");
  }

  static boolean isTable(@Nullable String format, String choices) {
    if (format == null) {
      return Output.isTerminal();
    }
    return switch (format) {
      case "table" -> true;
      case "ndjson", "json" -> false;
      default -> throw Problem.badParameter("format", "--format is " + choices + ".");
    };
  }

  /// Prints a sentence for a person, or `json` for a program. Each `%s` takes a value, and a count
  /// is grouped.
  void say(Object json, String sentence, Object... values) {
    var shown =
        Stream.of(values)
            .map(value -> value instanceof Long count ? Counts.number(count) : value)
            .toArray();
    Output.line(isTable() ? Terminal.plain(sentence.formatted(shown)) : json);
  }

  /// Prints `items` as they came, one a line, or as a table with the cells that `columns` puts.
  static void print(boolean asTable, List<RawJson> items, BiConsumer<RawJson, Table> columns) {
    if (asTable) {
      var table = new Table();
      items.forEach(item -> columns.accept(item, table.row()));
      table.print();
    } else {
      Output.lines(items);
    }
  }
}
