package weir.query;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.access.Scope;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.record.RecordJson;
import weir.store.Page;
import weir.store.RecordStore;
import weir.value.Bytes;
import weir.value.Json;

/// Records, a page at a time.
record Pages(RecordStore store, Views views, Answers answers, Lanes lanes, InstantSource clock) {
  private static final int DEFAULT_LIMIT = 50;
  private static final int MAX_LIMIT = 1000;
  private static final Bytes OPENING = Bytes.utf8("{\"records\":[");

  Route route() {
    return Route.get("/api/query/records", "Gives a page of stored records.")
        .needs(Scope.READ)
        .parameters(Question.PARAMETERS)
        .parameter("order", "desc (the default) or asc, by ingestedAt and then by id.")
        .parameter("limit", "At most this many records, up to 1000. Default: 50.")
        .parameter("cursor", "The nextCursor of the page before, with the same other parameters.")
        .replies(200, "The records, and a nextCursor that is null at the end.")
        .handle(this::page);
  }

  private Reply page(Request request) throws InterruptedException {
    int limit = request.count("limit", DEFAULT_LIMIT, MAX_LIMIT);
    var cursor = Optional.ofNullable(request.parameter("cursor")).map(Cursor::parse);
    var direction =
        request
            .choice("order", Direction.class)
            .or(() -> cursor.map(Cursor::direction))
            .orElse(Direction.DESC);
    if (cursor.isPresent() && cursor.get().direction() != direction) {
      throw Problem.badParameter("order", "This cursor belongs to a walk in the other order.");
    }
    var began = cursor.map(Cursor::began).orElseGet(() -> Instant.ofEpochMilli(clock.millis()));
    var question = Question.of(request, views, began);
    var after = cursor.map(Cursor::after).orElse(null);
    return answers.to(
        request,
        question,
        Arrays.asList("records", direction.name(), limit, request.parameter("cursor")),
        question.mayScan() ? lanes.scans() : lanes.pages(),
        () -> {
          var page =
              question.mayScan()
                  ? store.page(question.selection(), direction.order(), after, limit)
                  : question
                      .view()
                      .frontier(direction.order())
                      .page(store, question.selection(), after, limit);
          var last = page.next();
          // Without the time, two walks through the same records share their later pages too.
          var asOf = question.isRelative() ? began : Instant.EPOCH;
          return write(page, last == null ? null : new Cursor(direction, last, asOf).toString());
        });
  }

  private static Bytes write(Page page, @Nullable String nextCursor) {
    var records = page.records().stream().map(new RecordJson()::write).toList();
    var closing = Bytes.utf8("],\"nextCursor\":" + Json.write(nextCursor) + "}");
    int commas = Math.max(0, records.size() - 1);
    int size =
        OPENING.length()
            + records.stream().mapToInt(Bytes::length).sum()
            + commas
            + closing.length();
    var out = ByteBuffer.allocate(size).put(OPENING.asBuffer());
    for (var record : records) {
      if (out.position() > OPENING.length()) {
        out.put((byte) ',');
      }
      out.put(record.asBuffer());
    }
    return Bytes.of(out.put(closing.asBuffer()).array());
  }
}
