package weir.format;

import java.util.regex.Pattern;

/// Checks a row that calls itself a total against the rows above it. Only the arithmetic tells it
/// from a record whose name happens to be Total.
final class TotalsRow {
  private static final Pattern LABEL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

  /// A spreadsheet adds up its values before it rounds them for show.
  private static final double TOLERANCE = 0.001;

  private final double[] sums;
  private final char decimal;
  private long rowsAbove;

  TotalsRow(int columns, char decimal) {
    this.sums = new double[columns];
    this.decimal = decimal;
  }

  static boolean isLabelled(CsvRow row) {
    return row.end(0) <= "grand totals:".length()
        && "TtGgSs".indexOf(row.chars()[0]) >= 0
        && LABEL.matcher(row.text(0)).matches();
  }

  void add(CsvRow above) {
    rowsAbove++;
    for (int cell = 1; cell < sums.length; cell++) {
      sums[cell] += NumberCell.value(above, cell, decimal).orElse(0);
    }
  }

  /// Whether all that it holds beside its label is the sums of the columns.
  boolean matches(CsvRow totals) {
    boolean anySum = false;
    for (int cell = 1; cell < sums.length; cell++) {
      if (!totals.isEmpty(cell)) {
        var total = NumberCell.value(totals, cell, decimal);
        if (total.isEmpty()
            || Math.abs(total.getAsDouble() - sums[cell]) > TOLERANCE * Math.abs(sums[cell])) {
          return false;
        }
        anySum |= sums[cell] != 0;
      }
    }
    return anySum && rowsAbove > 1;
  }
}
