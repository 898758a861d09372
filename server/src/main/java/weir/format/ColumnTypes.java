package weir.format;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives each column its type once the whole file has been seen. A column that could be read with
/// either decimal mark, as `1,234` can, follows the columns that leave no doubt.
final class ColumnTypes {
  private static final int MAX_NOTES = 10;

  private final CsvLayout layout;
  private final @Nullable Character decimal;
  private final boolean showsPoints;
  private final boolean showsCommas;
  private final List<ColumnType> types = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  ColumnTypes(CsvLayout layout, List<ColumnSurvey> columns, @Nullable Character decimal) {
    this.layout = layout;
    this.decimal = decimal;
    showsPoints =
        columns.stream().anyMatch(column -> column.point.holds() && !column.comma.holds());
    showsCommas =
        columns.stream()
            .anyMatch(column ->
                column.comma.holds()
                    && column.comma.has(NumberCell.FRACTION)
                    && !column.point.holds());
    for (int i = 0; i < columns.size(); i++) {
      var type = typeOf(columns.get(i), i);
      types.add(type);
      var spoiler = type == ColumnType.TEXT ? columns.get(i).spoiler(decimal) : null;
      if (spoiler != null && notes.size() < MAX_NOTES) {
        notes.add(
            "The column %s is text, not numbers, because line %d holds %s."
                .formatted(Refusals.quote(layout.names().get(i)), spoiler.line(), spoiler.text()));
      }
    }
  }

  List<ColumnType> types() {
    return types;
  }

  List<String> notes() {
    return notes;
  }

  private ColumnType typeOf(ColumnSurvey column, int index) {
    if (column.isBoolean()) {
      return ColumnType.BOOLEAN;
    }
    boolean point = column.point.holds() && (decimal == null || decimal == '.');
    boolean comma = column.comma.holds() && (decimal == null || decimal == ',');
    if (point && comma) {
      return column.firstMarked() == null ? ColumnType.POINT_NUMBER : settle(column, index);
    }
    if (point) {
      return ColumnType.POINT_NUMBER;
    }
    // Among decimal points and comma separators, "1,2" is more likely a list than a number.
    boolean plausible =
        decimal != null || (showsCommas && !(showsPoints && layout.dialect().separator() == ','));
    return comma && plausible ? ColumnType.COMMA_NUMBER : ColumnType.TEXT;
  }

  private ColumnType settle(ColumnSurvey column, int index) {
    char separator = layout.dialect().separator();
    if (showsPoints != showsCommas) {
      return showsPoints ? ColumnType.POINT_NUMBER : ColumnType.COMMA_NUMBER;
    }
    // Semicolons come from the places where 1.234 is over a thousand.
    boolean pointsAreUsual = separator == ',' || (separator != ';' && !showsCommas);
    if (pointsAreUsual && !column.point.has(NumberCell.GROUPED)) {
      return ColumnType.POINT_NUMBER;
    }
    var cell = requireNonNull(column.firstMarked());
    throw Refusals.at(
        cell.line(),
        index + 1L,
        CsvLayout.AMBIGUOUS,
        "%s in the column %s has either decimals or thousands, and the file does not show which. Give decimal=point or decimal=comma, or types=text."
            .formatted(cell.text(), Refusals.quote(layout.names().get(index))));
  }
}
