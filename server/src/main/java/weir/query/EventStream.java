package weir.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import weir.record.RecordJson;
import weir.record.StoredRecord;
import weir.value.Json;
import weir.where.Where;

/// Writes the records that meet a condition as server-sent events.
final class EventStream implements Follower.Listener {
  /// Only a write shows that a client has left, which frees its place for another.
  private static final Duration HEARTBEAT = Duration.ofSeconds(2);

  private final OutputStream out;
  private final Bookmark bookmark;
  private final @Nullable Where where;
  private final RecordJson json = new RecordJson();
  private boolean unsent;
  private long sentAtNanos = System.nanoTime() - HEARTBEAT.toNanos();

  EventStream(OutputStream out, Bookmark bookmark, @Nullable Where where) {
    this.out = out;
    this.bookmark = bookmark;
    this.where = where;
  }

  @Override
  public void settled(StoredRecord record) throws IOException {
    if (where == null || where.matches(Json.read(record.payload()))) {
      write("id: " + bookmark + "\ndata: ");
      out.write(json.write(record).toArray());
      write("\n\n");
    }
  }

  @Override
  public void lost(long offsets) throws IOException {
    write("event: gap\ndata: {\"lost\":" + offsets + "}\n\n");
  }

  /// Sends what is new, or else a heartbeat if one is due. That has an id too, so a client that has
  /// seen no record for long still resumes from here.
  void send() throws IOException {
    if (!unsent && System.nanoTime() - sentAtNanos >= HEARTBEAT.toNanos()) {
      write(": waiting\nid: " + bookmark + "\n\n");
    }
    if (unsent) {
      out.flush();
      unsent = false;
      sentAtNanos = System.nanoTime();
    }
  }

  private void write(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
    unsent = true;
  }
}
