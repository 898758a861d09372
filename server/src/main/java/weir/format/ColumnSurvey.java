package weir.format;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What the cells of one CSV column have shown so far.
final class ColumnSurvey {
  record Cell(long line, String text) {}

  /// How the column fares under one decimal mark.
  static final class Reading {
    private final char decimal;
    private int flags;
    private @Nullable Cell firstMiss;

    private Reading(char decimal) {
      this.decimal = decimal;
    }

    /// A column that only ever shows a plus sign holds telephone numbers or dialling codes.
    boolean holds() {
      return firstMiss == null
          && has(NumberCell.NUMBER)
          && (!has(NumberCell.PLUS) || has(NumberCell.MINUS | NumberCell.FRACTION));
    }

    boolean has(int anyOf) {
      return (flags & anyOf) != 0;
    }

    private int see(CsvRow row, int cell) {
      int seen = NumberCell.read(row.chars(), row.start(cell), row.end(cell), decimal);
      if (seen == NumberCell.NONE && firstMiss == null) {
        firstMiss = cellOf(row, cell);
      }
      flags |= seen;
      return seen;
    }
  }

  /// Once this many cells are not numbers, and they are the most, the rest need not be looked at.
  private static final int ENOUGH_TEXT = 100;

  /// A number with a currency, a unit, an accountant's minus or other digits: `$5`, `5 kg`, `(5)`,
  /// `5-`, `５`.
  private static final Pattern AMOUNT =
      Pattern.compile(
          "-?(\\p{Sc} ?-?\\d[\\d.,]*+|\\d[\\d.,]*+(\\h?[\\p{Sc}%-]|\\h[\\p{L}°/]{1,4}))|\\(\\p{Sc}?\\d[\\d.,]*+\\)|[-－]?[\\p{Nd}&&\\D][\\p{Nd}.,．，]*+");

  final Reading point = new Reading('.');
  final Reading comma = new Reading(',');
  private long numbers;
  private long others;
  private boolean booleans = true;
  private boolean amounts = true;
  private @Nullable Cell firstOther;
  private @Nullable Cell firstMarked;

  void see(CsvRow row, int cell) {
    if (row.isEmpty(cell)) {
      return;
    }
    booleans = booleans && isBoolean(row, cell);
    if (others >= ENOUGH_TEXT && others > numbers) {
      return;
    }
    int asPoint = point.see(row, cell);
    boolean unmarked =
        asPoint != NumberCell.NONE && (asPoint & (NumberCell.FRACTION | NumberCell.GROUPED)) == 0;
    if (unmarked) {
      comma.flags |= asPoint;
      numbers++;
    } else if (asPoint != NumberCell.NONE && comma.firstMiss != null) {
      numbers++;
    } else if ((asPoint | comma.see(row, cell)) != NumberCell.NONE) {
      numbers++;
      firstMarked = firstMarked == null ? cellOf(row, cell) : firstMarked;
    } else {
      others++;
      amounts = amounts && AMOUNT.matcher(row.text(cell)).matches();
      firstOther = firstOther == null ? cellOf(row, cell) : firstOther;
    }
  }

  boolean isBoolean() {
    return booleans && others > 0;
  }

  /// The first number with a point or a comma in it.
  @Nullable Cell firstMarked() {
    return firstMarked;
  }

  /// The cell that keeps a column of amounts, or of mostly numbers, from being one of numbers, if
  /// there is one.
  @Nullable Cell spoiler(@Nullable Character decimal) {
    if (numbers <= others && !amounts) {
      return null;
    }
    if (firstOther != null) {
      return firstOther;
    }
    var reading = decimal != null && decimal == ',' ? comma : point;
    return reading.firstMiss;
  }

  private static Cell cellOf(CsvRow row, int cell) {
    return new Cell(row.line(), Refusals.quote(row.text(cell)));
  }

  private static boolean isBoolean(CsvRow row, int cell) {
    int start = row.start(cell);
    var word = row.end(cell) - start == 4 ? "true" : "false";
    boolean same = row.end(cell) - start == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = (row.chars()[start + i] | 0x20) == word.charAt(i);
    }
    return same;
  }
}
