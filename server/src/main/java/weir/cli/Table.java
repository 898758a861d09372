package weir.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import weir.format.RawJson;

/// Lines values up under headings. Long text is clipped; a number is always shown whole.
final class Table {
  private static final String GAP = "  ";
  private static final int TEXT_WIDTH = 40;
  private static final int NARROWEST_LAST_TEXT = 16;

  private record Cell(String text, boolean number) {
    static final Cell EMPTY = new Cell("", false);
  }

  private static final class Column {
    final String heading;
    final List<Cell> cells = new ArrayList<>();
    int width;
    boolean numbers = true;

    Column(String heading) {
      this.heading = clip(Terminal.plain(heading), TEXT_WIDTH);
      width = Terminal.width(this.heading);
    }
  }

  private final Map<String, Column> columns = new LinkedHashMap<>();
  private int rows;

  /// Fills a row with these members of an object.
  static BiConsumer<RawJson, Table> members(String... names) {
    return (object, table) -> {
      var members = object.members();
      for (var name : names) {
        table.put(name, members.getOrDefault(name, RawJson.NULL));
      }
    };
  }

  /// Starts the next row.
  Table row() {
    rows++;
    return this;
  }

  /// Fills a cell of the current row. A column appears when its heading is first used.
  Table put(String heading, RawJson value) {
    return put(heading, value.isNull() ? Cell.EMPTY : new Cell(value.text(), value.isNumber()));
  }

  Table put(String heading, String text) {
    return put(heading, new Cell(text, false));
  }

  private Table put(String heading, Cell cell) {
    var column = columns.computeIfAbsent(heading, Column::new);
    while (column.cells.size() < rows) {
      column.cells.add(Cell.EMPTY);
    }
    var text = Terminal.plain(cell.text());
    column.cells.set(rows - 1, new Cell(text, cell.number()));
    int width = Terminal.width(text);
    column.width = Math.max(column.width, cell.number() ? width : Math.min(width, TEXT_WIDTH));
    column.numbers &= cell.number() || text.isEmpty();
    return this;
  }

  void print() {
    Output.lines(lines(Output.isTerminal() ? Terminal.outWidth() : Integer.MAX_VALUE));
  }

  /// Columns that do not fit into `room` are left out and named below.
  List<String> lines(int room) {
    var all = List.copyOf(columns.values());
    int fitting = 0;
    for (; fitting < all.size() && (fitting == 0 || needs(all, fitting) <= room); fitting++) {
      room -= all.get(fitting).width + GAP.length();
    }
    var lines = new ArrayList<String>();
    for (int row = -1; row < rows && !all.isEmpty(); row++) {
      var line = new StringBuilder();
      for (int i = 0; i < fitting; i++) {
        var column = all.get(i);
        int width = takesTheRest(all, i) ? room + GAP.length() + column.width : column.width;
        var text = clip(row < 0 ? column.heading : text(column, row), width);
        var padding = " ".repeat(Math.max(0, column.width - Terminal.width(text)));
        line.append(column.numbers ? padding + text : text + padding).append(GAP);
      }
      lines.add(line.toString().stripTrailing());
    }
    if (fitting < all.size()) {
      var hidden = all.subList(fitting, all.size()).stream().map(column -> column.heading).toList();
      lines.add("No room for: " + clip(String.join(", ", hidden), 400) + ". Try --format ndjson.");
    }
    return lines;
  }

  private static boolean takesTheRest(List<Column> all, int index) {
    return index == all.size() - 1 && !all.get(index).numbers;
  }

  private static int needs(List<Column> all, int index) {
    int width = all.get(index).width;
    return takesTheRest(all, index) ? Math.min(width, NARROWEST_LAST_TEXT) : width;
  }

  private static String text(Column column, int row) {
    return row < column.cells.size() ? column.cells.get(row).text() : "";
  }

  private static String clip(String text, int width) {
    if (Terminal.width(text) <= width) {
      return text;
    }
    int end = 0;
    for (int used = 1; used + Terminal.width(text.codePointAt(end)) <= width; ) {
      used += Terminal.width(text.codePointAt(end));
      end = text.offsetByCodePoints(end, 1);
    }
    return text.substring(0, end) + "…";
  }
}
