package weir.format;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.function.Predicate;
import weir.fault.Problem;

/// One way to split text into rows and cells.
///
/// @param padded whether space may stand between a separator and a quote, which is slower to read
/// @param skippedLines how many lines at the top are not CSV at all
record CsvDialect(char separator, boolean padded, int skippedLines) {
  static final String MALFORMED = "malformed_csv";

  /// Shows each row to `visitor`, blank ones too, until it returns false.
  ///
  /// @throws Problem if the text cannot be decoded or its quotes do not pair up
  void read(Text text, boolean trims, Predicate<CsvRow> visitor) throws IOException {
    var row = new CsvRow(skippedLines, trims);
    try (var in = new BufferedReader(text.reader())) {
      skipLines(in);
      var rows =
          CsvReader.builder()
              .fieldSeparator(separator)
              .commentCharacter(separator == '#' ? '!' : '#')
              .trimWhitespacesAroundQuotes(padded)
              .skipEmptyLines(false)
              .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
              .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
              .allowUnclosedQuote(false)
              .maxBufferSize(CsvRow.MAX_CHARACTERS)
              .build(row, in)
              .iterator();
      while (rows.hasNext() && visitor.test(rows.next())) {}
    } catch (CharacterCodingException _) {
      throw text.undecodable();
    } catch (UncheckedIOException wrapped) {
      if (wrapped.getCause() instanceof CharacterCodingException) {
        throw text.undecodable();
      }
      throw requireNonNull(wrapped.getCause());
    } catch (CsvParseException fault) {
      throw explain(Throwables.getRootCause(fault), row);
    }
  }

  private void skipLines(Reader in) throws IOException {
    for (int left = skippedLines, c = 0; left > 0 && c >= 0; ) {
      c = in.read();
      if (c == '\r') {
        in.mark(1);
        if (in.read() != '\n') {
          in.reset();
        }
      }
      left -= c == '\r' || c == '\n' ? 1 : 0;
    }
  }

  private static Problem explain(Throwable cause, CsvRow row) {
    if (cause instanceof Problem problem) {
      return problem;
    }
    if (String.valueOf(cause.getMessage()).contains("buffer size")) {
      return Refusals.tooLarge(
          row.line(), row.size() + 1L, "Split it, or close the quote that is open here.");
    }
    return Refusals.at(
        row.line(),
        row.size() + 1L,
        MALFORMED,
        "the quote that opens this cell is not closed at the cell's end."
            + " A quote inside a quoted cell is written twice: \"\".");
  }
}
