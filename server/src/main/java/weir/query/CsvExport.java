package weir.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.record.StoredRecord;
import weir.value.Times;
import weir.where.FieldPath;

/// Writes records as CSV. Without a list of fields it reads them twice, first to find the columns,
/// which takes neither memory nor disk in proportion to the rows.
final class CsvExport {
  private static final List<String> LEADING = List.of("recordId", "source", "ingestedAt");

  record Style(boolean escape, boolean bom) {}

  private CsvExport() {}

  static void write(
      Iterable<StoredRecord> records, List<FieldPath> fields, Style style, OutputStream out)
      throws IOException {
    var columns = fields.isEmpty() ? Columns.ofAll(records) : Columns.of(fields);
    UnaryOperator<String> text = style.escape ? CsvExport::defused : UnaryOperator.identity();
    if (style.bom) {
      out.write("\uFEFF".getBytes(UTF_8));
    }
    // Never closed: after a failure, that would send the rows so far as if all were well.
    var csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(new OutputStreamWriter(out, UTF_8));
    csv.writeRecord(
        Stream.concat(LEADING.stream(), Headings.of(columns.fields(), LEADING).stream())
            .map(text)
            .toList());
    var row = new @Nullable String[LEADING.size() + columns.fields().size()];
    var time = Instant.MIN;
    var timeText = "";
    for (var record : records) {
      if (!record.ingestedAt().equals(time)) {
        time = record.ingestedAt();
        timeText = Times.format(time);
      }
      Arrays.fill(row, null);
      row[0] = text.apply(record.recordId());
      row[1] = text.apply(record.source());
      row[2] = timeText;
      // A record that does not fit was not there for the first reading, so it came after the
      // export began.
      if (columns.fill(record.payload(), row, LEADING.size(), text)) {
        csv.writeRecord(row);
      }
    }
    csv.flush();
  }

  /// Some spreadsheets trim a cell before they look for a formula.
  private static String defused(String text) {
    var trimmed = text.stripLeading();
    boolean runs =
        text.startsWith("\t")
            || text.startsWith("\r")
            || (!trimmed.isEmpty() && "=+-@".indexOf(trimmed.charAt(0)) >= 0);
    return runs ? "'" + text : text;
  }
}
