package weir.format;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import weir.fault.Problem;
import weir.record.Incoming;
import weir.record.Limits;
import weir.value.Bytes;

/// Reads a request's CSV into one JSON payload a row.
final class CsvBody {
  private final String source;
  private final Items items;
  private final LongConsumer memory;
  private long jsonBytes;

  private CsvBody(String source, Items items, LongConsumer memory) {
    this.memory = memory;
    this.source = source;
    this.items = items;
  }

  static Body read(Bytes csv, BodyOptions options, LongConsumer memory) throws IOException {
    var source = options.source();
    if (source == null) {
      throw new Problem(
          400, "no_source", "CSV names no source. Post it to /api/ingestion/sources/NAME.");
    }
    var text = Text.of(Input.of(csv), options.reading().charset());
    if (csv.length() > text.markBytes() && !hasLineBreak(csv)) {
      throw Refusals.at(
          1,
          1,
          CsvDialect.MALFORMED,
          "the CSV is all on one line. curl -d drops line breaks: use --data-binary @FILE.");
    }
    var table = new CsvTable(text, options.reading(), options.keepInvalid());
    var body = new CsvBody(source, new Items(options.keepInvalid(), memory), memory);
    table.read(body::add, body::addInvalid);
    return new Body(body.items.list(), table.notes());
  }

  private void add(Bytes json) {
    jsonBytes += json.length();
    if (jsonBytes > Limits.CSV_AS_JSON_BYTES) {
      throw Refusals.requestTooLarge(
          "is over %d MiB once each row has its column names"
              .formatted(Limits.CSV_AS_JSON_BYTES >> 20));
    }
    memory.accept(json.length());
    items.add(
        new Incoming.Valid(source, null, Bytes.of(Arrays.copyOf(json.array(), json.length()))));
  }

  private void addInvalid(Problem fault, Bytes row) {
    memory.accept(row.length());
    items.addInvalid(source, fault, row);
  }

  private static boolean hasLineBreak(Bytes csv) {
    for (int i = 0; i < csv.length(); i++) {
      if (csv.at(i) == '\n' || csv.at(i) == '\r') {
        return true;
      }
    }
    return false;
  }
}
