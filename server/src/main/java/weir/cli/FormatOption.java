package weir.cli;

import java.util.List;
import java.util.function.BiConsumer;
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
