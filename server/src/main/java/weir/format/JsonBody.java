package weir.format;

import java.io.IOException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.record.Incoming;
import weir.value.Bytes;

/// Reads a request's UTF-8 JSON, as envelopes or as the bare payloads of one source.
final class JsonBody {
  private final @Nullable String source;
  private final Items items;
  private final Envelopes envelopes;

  private JsonBody(BodyOptions options, LongConsumer memory) {
    source = options.source();
    items = new Items(options.keepInvalid(), memory);
    envelopes = new Envelopes(items);
  }

  static Body read(Bytes json, BodyOptions options, LongConsumer memory) throws IOException {
    var body = new JsonBody(options, memory);
    var records = new JsonRecords(json, 1);
    try {
      body.readAll(records);
    } catch (Problem fault) {
      if (!options.keepInvalid() || !isOfOneLine(fault)) {
        throw fault;
      }
      body.items.keepFirst(0);
      body.readLineByLine(json, records);
    }
    if (!records.started()) {
      throw Refusals.empty();
    }
    return new Body(body.items.list(), body.envelopes.notes());
  }

  private void readAll(JsonRecords records) throws IOException {
    while (records.advance()) {
      if (source == null) {
        envelopes.read(records);
        continue;
      }
      var payload = records.read();
      var fault = records.pastLimit(payload, records.scanner().depth());
      if (fault == null) {
        items.add(new Incoming.Valid(source, null, payload));
      } else {
        items.addInvalid(source, fault, payload);
      }
    }
  }

  /// After a syntax error only a line break says for sure where the next record starts.
  private void readLineByLine(Bytes json, JsonRecords whole) throws IOException {
    for (int start = 0, number = 1; start < json.length(); number++) {
      int end = start;
      while (end < json.length() && json.at(end) != '\n') {
        end++;
      }
      var line = json.slice(start, end > start && json.at(end - 1) == '\r' ? end - 1 : end);
      readLine(line, new JsonRecords(line, number, whole));
      start = end + 1;
    }
  }

  private void readLine(Bytes line, JsonRecords records) throws IOException {
    int before = items.list().size();
    envelopes.forgetSource();
    try {
      readAll(records);
    } catch (Problem fault) {
      if (!isOfOneLine(fault)) {
        throw fault;
      }
      items.keepFirst(before);
      items.addInvalid(source == null ? envelopes.soleSourceOf(line) : source, fault, line);
    }
  }

  private static boolean isOfOneLine(Problem fault) {
    return fault.extras().containsKey("line");
  }
}
