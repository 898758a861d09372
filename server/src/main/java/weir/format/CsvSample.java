package weir.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import weir.fault.Problem;

/// The top of a file as one dialect reads it, and where its header would then be.
final class CsvSample {
  private static final int ROWS = 100;

  /// A row that is not blank.
  record Row(long line, List<String> cells, boolean afterBlank) {
    int width() {
      return cells.size();
    }

    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    long numbers() {
      return cells.stream().filter(NumberCell::isNumber).count();
    }
  }

  private final CsvDialect dialect;
  private final List<Row> rows = new ArrayList<>();
  private boolean afterBlank;
  private boolean needsPadding;
  private boolean spaced;
  private long characters;
  private int header;

  private CsvSample(CsvDialect dialect) {
    this.dialect = dialect;
  }

  /// With `mayHaveTitles` false, the header is the first row.
  static CsvSample take(Text text, CsvDialect dialect, boolean mayHaveTitles) throws IOException {
    var sample = new CsvSample(dialect);
    try {
      dialect.read(text, false, sample::add);
    } catch (Problem fault) {
      // Quotes seldom pair up under the wrong separator. Under the right one the fault comes again.
      if (!fault.code().equals(CsvDialect.MALFORMED) && fault.status() != 413) {
        throw fault;
      }
    }
    if (sample.needsPadding && !dialect.padded()) {
      var padded = new CsvDialect(dialect.separator(), true, dialect.skippedLines());
      return take(text, padded, mayHaveTitles);
    }
    sample.header = mayHaveTitles ? sample.findHeader() : 0;
    return sample;
  }

  CsvDialect dialect() {
    return dialect;
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  Row header() {
    return rows.get(header);
  }

  List<Row> titles() {
    return rows.subList(0, header);
  }

  List<Row> data() {
    return rows.subList(header + 1, rows.size());
  }

  /// Whether the first row under the header has a cell for each column.
  boolean startsEvenly() {
    return data().isEmpty() || fits(data().getFirst(), header());
  }

  boolean isEven() {
    return data().stream().allMatch(row -> fits(row, header()));
  }

  /// Whether a space follows a separator somewhere, as it follows a comma in prose.
  boolean isSpaced() {
    return spaced;
  }

  private boolean add(CsvRow row) {
    needsPadding = row.hasSpaceBeforeQuote();
    spaced |= row.size() > 1 && row.text(1).startsWith(" ");
    if (!row.isBlank()) {
      rows.add(new Row(row.line(), row.texts().stream().map(String::strip).toList(), afterBlank));
      characters += row.length() + row.size();
    }
    afterBlank = row.isBlank();
    return rows.size() < ROWS && characters < CsvRow.MAX_CHARACTERS / 4;
  }

  /// Titles fill one cell. Details of an export, such as `Account,1234`, fill two, and only a blank
  /// row below them tells them from a table.
  private int findHeader() {
    for (int i = 1; i + 1 < rows.size() && rows.get(i - 1).filled() <= 2; i++) {
      var row = rows.get(i);
      var above = rows.subList(0, i);
      boolean standsOut =
          row.afterBlank()
              ? above.stream().allMatch(title -> isDetail(title, row))
                  && !NumberCell.isNumber(row.cells().getFirst())
              : above.stream().allMatch(CsvSample::isTitle) && row.numbers() == 0;
      if (standsOut && row.filled() >= 2 && fits(rows.get(i + 1), row)) {
        return i;
      }
    }
    return 0;
  }

  private static boolean isTitle(Row row) {
    return row.filled() == 1 && !row.cells().getFirst().isEmpty();
  }

  private static boolean isDetail(Row row, Row header) {
    return row.filled() < header.filled();
  }

  private static boolean fits(Row row, Row header) {
    return row.width() == header.width()
        || (row.width() == header.width() + 1 && row.cells().getLast().isEmpty());
  }
}
