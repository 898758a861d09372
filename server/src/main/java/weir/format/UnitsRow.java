package weir.format;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Tells the row of units that loggers and scientific exports put under the header.
final class UnitsRow {
  private static final Pattern UNIT =
      Pattern.compile(
          "\\[[^\\]]{1,20}]|\\(\\D[^)]{0,19}\\)|\\p{Sc}|%|[°µ]\\p{L}{0,2}|(?i:deg(rees?)?)([ _]?\\p{L}{1,7})?"
              + "|([kcmµ]?[gmsL]|k?(Wh?|V|Hz)|[hk]Pa|m[AV]|bar|min|ppm|rpm|dBm?|knots|EUR|USD|GBP|UTC)"
              + "[23²³]?(/\\p{L}{1,3}[23²³]?)?");

  private UnitsRow() {}

  /// Whether the first of the rows holds only units and dashes, and numbers stand under one of
  /// them.
  static boolean isFirstOf(List<CsvSample.Row> rows) {
    if (rows.size() < 3) {
      return false;
    }
    var cells = rows.getFirst().cells();
    var below = rows.subList(1, rows.size());
    return cells.stream()
            .allMatch(cell -> cell.isEmpty() || cell.equals("-") || UNIT.matcher(cell).matches())
        && IntStream.range(0, cells.size())
            .anyMatch(column -> !cells.get(column).isEmpty() && holdsNumbers(below, column));
  }

  private static boolean holdsNumbers(List<CsvSample.Row> rows, int column) {
    var filled =
        rows.stream()
            .filter(row -> column < row.width())
            .map(row -> row.cells().get(column))
            .filter(cell -> !cell.isEmpty())
            .toList();
    return filled.size() > 1 && filled.stream().allMatch(NumberCell::isNumber);
  }
}
