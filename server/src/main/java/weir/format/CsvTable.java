package weir.format;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import weir.fault.Problem;
import weir.record.Limits;
import weir.value.Bytes;

/// A CSV file that has been read once, to check it and type its columns, and can now give records.
final class CsvTable {

  private final Text text;
  private final ReadOptions options;
  private final CsvLayout layout;
  private final List<String> notes;
  private final RowWriter writer;
  private long rows;
  private long blankRows;
  private long totalsLine;
  private int longestRow;
  private long endLine = Long.MAX_VALUE;

  /// With `toleratesMisfits`, a row that does not fit the header is left for [#read] to report.
  CsvTable(Text text, ReadOptions options, boolean toleratesMisfits) throws IOException {
    this.text = text;
    this.options = options;
    layout = CsvLayout.find(text, options);
    var columns = survey(toleratesMisfits);
    if (totalsLine > 0 && !options.allText() && totalsAddUp()) {
      endLine = totalsLine;
      columns = survey(toleratesMisfits);
    }
    var types = new ColumnTypes(layout, columns, options.decimal());
    writer = new RowWriter(layout.names(), types.types(), !options.allText());
    notes = new ArrayList<>(layout.notes());
    if (blankRows > 0) {
      notes.add("Passed over " + blankRows + (blankRows == 1 ? " blank row." : " blank rows."));
    }
    if (rows == 0) {
      notes.add("There is a header, but no row under it.");
    }
    if (endLine < Long.MAX_VALUE) {
      notes.add(
          "Passed over the row of totals on line " + endLine + ". To keep it, give types=text.");
    } else if (totalsLine > 0) {
      notes.add(
          "The last row, on line "
              + totalsLine
              + ", looks like totals. It is a record like the rest.");
    }
    notes.addAll(types.notes());
  }

  long rows() {
    return rows;
  }

  List<String> notes() {
    return notes;
  }

  /// Whether [#read] could find a row too large, which shows only once it is written as JSON.
  boolean mayHaveLargeRows() {
    return writer.mostBytes(longestRow) > Limits.RECORD_BYTES;
  }

  /// Gives each row to `records` as JSON that is good until the next, or to `faults` as CSV.
  void read(Consumer<Bytes> records, BiConsumer<Problem, Bytes> faults) throws IOException {
    forEachRow(row -> {
      var fault = layout.misfit(row);
      if (fault == null) {
        var json = writer.write(row);
        if (json.length() <= Limits.RECORD_BYTES) {
          records.accept(json);
          return;
        }
        fault = Refusals.tooLarge(row.line(), 1);
      }
      faults.accept(fault, asCsv(row));
    });
  }

  private List<ColumnSurvey> survey(boolean toleratesMisfits) throws IOException {
    rows = 0;
    var columns = Stream.generate(ColumnSurvey::new).limit(layout.names().size()).toList();
    forEachRow(row -> survey(row, columns, toleratesMisfits));
    return columns;
  }

  private void survey(CsvRow row, List<ColumnSurvey> columns, boolean toleratesMisfits) {
    rows++;
    var misfit = layout.misfit(row);
    if (misfit != null) {
      if (toleratesMisfits) {
        return;
      }
      throw misfit;
    }
    longestRow = Math.max(longestRow, row.length());
    totalsLine = rows > 1 && TotalsRow.isLabelled(row) ? row.line() : 0;
    if (!options.allText()) {
      for (int cell = 0; cell < columns.size(); cell++) {
        columns.get(cell).see(row, cell);
      }
    }
  }

  private boolean totalsAddUp() throws IOException {
    var readings =
        Stream.of('.', ',')
            .map(mark -> new TotalsRow(layout.names().size(), mark))
            .collect(toCollection(ArrayList::new));
    forEachRow(row -> {
      if (row.line() == totalsLine) {
        readings.removeIf(totals -> !totals.matches(row));
      } else if (row.line() > totalsLine) {
        readings.clear();
      } else if (layout.misfit(row) == null) {
        readings.forEach(totals -> totals.add(row));
      }
    });
    return !readings.isEmpty();
  }

  private void forEachRow(Consumer<CsvRow> visitor) throws IOException {
    blankRows = 0;
    layout
        .dialect()
        .read(
            text,
            !options.allText(),
            row -> {
              if (row.isBlank()) {
                blankRows++;
              } else if (row.line() > Math.max(layout.headerLine(), layout.unitsLine())
                  && row.line() < endLine) {
                visitor.accept(row);
              }
              return true;
            });
  }

  private Bytes asCsv(CsvRow row) {
    var separator = String.valueOf(layout.dialect().separator());
    return Bytes.utf8(
        row.texts().stream()
            .map(cell ->
                Stream.of(separator, "\"", "\n", "\r").anyMatch(cell::contains)
                    ? '"' + cell.replace("\"", "\"\"") + '"'
                    : cell)
            .collect(joining(separator)));
  }
}
