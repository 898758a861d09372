package weir.format;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;

/// Where a file's header is, what separates its cells, and what its columns are called.
///
/// @param names one for each column up to the last that has one. A column without must hold nothing
/// @param width the most cells that a row may have
/// @param unitsLine the line of a row of units under the header, or 0
record CsvLayout(
    CsvDialect dialect,
    long headerLine,
    long unitsLine,
    List<String> names,
    int width,
    List<String> notes) {
  static final String AMBIGUOUS = "ambiguous_csv";
  static final String FIND_HEADER =
      " If the header is further down, give skip-rows=N for the N lines above it.";

  private static final String SEPARATORS = ",;\t|";
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=(.)\"?[\r\n]");

  private static final Comparator<CsvSample> MOST_LIKELY_FIRST =
      comparing((CsvSample sample) -> !sample.startsEvenly())
          .thenComparingLong(sample -> sample.header().line())
          .thenComparing(sample -> !sample.isEven())
          // A tab is hardly ever part of a name, as the others can be.
          .thenComparing(sample -> sample.dialect().separator() != '\t');

  static CsvLayout find(Text text, ReadOptions options) throws IOException {
    var head = text.head(64);
    if (head.indexOf('\0') >= 0 && head.indexOf('\0') < 2) {
      throw Text.undecodable(text.charset(), 1, head.indexOf('\0') + 1L);
    }
    if (head.startsWith("```")) {
      throw Refusals.at(1, 1, CsvDialect.MALFORMED, "remove the Markdown code fence.");
    }
    var hint = EXCEL_HINT.matcher(head);
    boolean hinted = hint.lookingAt() && !hint.group(1).equals("\"");
    var separators =
        options.separator() != null
            ? options.separator().toString()
            : hinted ? hint.group(1) : SEPARATORS;
    int skipped = options.skipRows() != null ? options.skipRows() : hinted ? 1 : 0;
    var samples = new ArrayList<CsvSample>();
    for (int i = 0; i < separators.length(); i++) {
      var dialect = new CsvDialect(separators.charAt(i), false, skipped);
      samples.add(CsvSample.take(text, dialect, options.skipRows() == null));
    }
    var sample = choose(samples);
    if (sample.isEmpty()) {
      sample.dialect().read(text, true, _ -> true); // Throws what kept the sample empty, if any.
      throw Refusals.empty();
    }
    if (options.skipRows() == null) {
      refuseDoubtfulHeader(sample);
    }
    return of(sample, options.allText());
  }

  /// The fault of a row that does not fit the header, if it does not.
  @Nullable Problem misfit(CsvRow row) {
    if (row.size() > width || row.size() < names.size()) {
      return ragged(row);
    }
    for (int cell = 0; cell < row.size(); cell++) {
      if ((cell >= names.size() || names.get(cell).isEmpty()) && !row.text(cell).isBlank()) {
        return Refusals.at(
            row.line(),
            cell + 1L,
            CsvDialect.MALFORMED,
            "this cell's column has no name in the header on line "
                + headerLine
                + "."
                + FIND_HEADER);
      }
    }
    return null;
  }

  private Problem ragged(CsvRow row) {
    var advice =
        row.size() > width
            ? " Put a cell that holds the separator in quotes, or give separator= if it is not %s."
                .formatted(describe(dialect.separator()))
            : "";
    return Refusals.at(
        row.line(),
        Math.min(row.size(), width) + 1L,
        CsvDialect.MALFORMED,
        "this row has %d %s, but the header on line %d has %d.%s%s"
            .formatted(
                row.size(),
                row.size() == 1 ? "cell" : "cells",
                headerLine,
                names.size(),
                advice,
                row.line() <= headerLine + 10 ? FIND_HEADER : ""));
  }

  private static CsvSample choose(List<CsvSample> samples) {
    var tables =
        samples.stream()
            .filter(sample -> !sample.isEmpty() && sample.header().width() > 1)
            .sorted(MOST_LIKELY_FIRST.thenComparingInt(sample -> -sample.header().width()))
            .toList();
    if (tables.isEmpty()) {
      return samples.getFirst();
    }
    var best = tables.getFirst();
    if (tables.size() > 1 && best.isEven() && MOST_LIKELY_FIRST.compare(best, tables.get(1)) == 0) {
      throw Refusals.at(
          best.header().line(),
          1,
          AMBIGUOUS,
          "the header can be split in two ways. Give separator=%s or separator=%s."
              .formatted(
                  describe(best.dialect().separator()),
                  describe(tables.get(1).dialect().separator())));
    }
    return best;
  }

  /// A wrong guess here would turn a record into names.
  private static void refuseDoubtfulHeader(CsvSample sample) {
    var header = sample.header();
    if (header.numbers() == header.filled()) {
      throw Refusals.at(
          header.line(),
          1,
          AMBIGUOUS,
          "this row holds only numbers, so it looks like data. Add a header above it, or give skip-rows=%d if it is the header."
              .formatted(header.line() - 1));
    }
    boolean underBareTitle =
        sample.titles().size() == 1
            && !header.afterBlank()
            && sample.titles().getFirst().width() == 1;
    if (underBareTitle
        && header.width() == 2
        && sample.isSpaced()
        && sample.data().stream().allMatch(row -> row.numbers() == 0)) {
      throw Refusals.at(
          header.line() - 1,
          1,
          AMBIGUOUS,
          "this is either a title or the header of a single column. Give skip-rows=%d for a title, or separator=tab for a single column."
              .formatted(header.line() - 1));
    }
  }

  private static CsvLayout of(CsvSample sample, boolean keepsUnits) {
    var header = sample.header();
    var names = new ArrayList<>(header.cells());
    var notes = new ArrayList<String>();
    if (!sample.titles().isEmpty()) {
      notes.add(
          "Passed over %d title %s above the header on line %d."
              .formatted(
                  sample.titles().size(),
                  sample.titles().size() == 1 ? "row" : "rows",
                  header.line()));
    }
    long unitsLine =
        !keepsUnits && UnitsRow.isFirstOf(sample.data()) ? sample.data().getFirst().line() : 0;
    if (unitsLine > 0) {
      notes.add(
          "Passed over the row of units on line " + unitsLine + ". To keep it, give types=text.");
    }
    // This is how pandas and R write their row labels.
    if (names.lastIndexOf("") == 0
        && !names.contains("column1")
        && sample.data().stream().anyMatch(row -> !row.cells().getFirst().isEmpty())) {
      names.set(0, "column1");
      notes.add("The first column has no name, so it is called column1.");
    }
    if (sample.data().size() > 1
        && sample.isEven()
        && sample.data().stream().allMatch(row -> row.width() > header.width())) {
      names.add(""); // Every row but the header ends with a separator.
    }
    var seen = new HashSet<String>();
    for (int i = 0; i < names.size(); i++) {
      if (!names.get(i).isEmpty() && !seen.add(names.get(i))) {
        throw Refusals.at(
            header.line(),
            i + 1L,
            CsvDialect.MALFORMED,
            "the header has the name %s twice. Rename one of the columns.%s"
                .formatted(Refusals.quote(names.get(i)), FIND_HEADER));
      }
    }
    int width = names.size();
    while (names.size() > 1 && names.getLast().isEmpty()) {
      names.removeLast();
    }
    return new CsvLayout(sample.dialect(), header.line(), unitsLine, names, width, notes);
  }

  private static String describe(char separator) {
    return switch (separator) {
      case ',' -> "comma";
      case ';' -> "semicolon";
      case '\t' -> "tab";
      case '|' -> "pipe";
      default -> String.valueOf(separator);
    };
  }
}
