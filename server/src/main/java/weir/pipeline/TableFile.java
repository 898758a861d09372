package weir.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.format.Bodies;
import weir.format.BodyOptions;
import weir.http.Request;
import weir.record.Incoming;
import weir.record.Limits;
import weir.value.Bytes;
import weir.value.InexactValue;
import weir.value.Json;

/// The rows of a reference table, as a request brought them.
///
/// @param notes sentences for the sender about what was passed over or kept as text
record TableFile(List<@Nullable Object> rows, List<String> notes) {
  static TableFile read(Request request, String table) {
    var options =
        BodyOptions.of(
            table,
            request.header("Content-Type"),
            option -> "invalid".equals(option) ? null : request.parameter(requireNonNull(option)));
    var content = request.body();
    if (request.isGzipped()) {
      request.reserve(2L * Limits.REQUEST_BYTES);
      content = Bodies.inflate(content);
    }
    var body = Bodies.read(content, options, request::reserve);
    var payloads = body.items().stream().map(item -> ((Incoming.Valid) item).payload()).toList();
    long bytes = payloads.stream().mapToLong(Bytes::length).sum();
    Limits.requireTableFits(bytes);
    request.reserve(Request.TREE_GROWTH * bytes);
    var rows = new ArrayList<@Nullable Object>();
    try {
      payloads.forEach(payload -> rows.add(Json.read(payload)));
    } catch (InexactValue unreadable) {
      throw new Problem(
          400,
          "bad_table",
          "Row " + (rows.size() + 1) + " cannot be kept. " + unreadable.getMessage());
    }
    return new TableFile(rows, body.notes());
  }
}
