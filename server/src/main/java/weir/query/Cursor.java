package weir.query;

import com.google.common.io.ByteStreams;
import java.time.Instant;
import java.util.Base64;
import weir.fault.Problem;
import weir.store.RecordKey;

/// Where a walk through pages goes on.
///
/// @param began what relative times count from, so that the window holds still during the walk
record Cursor(Direction direction, RecordKey after, Instant began) {
  private static final byte FORMAT = 1;

  static Cursor parse(String text) {
    try {
      var in = ByteStreams.newDataInput(Base64.getUrlDecoder().decode(text));
      if (in.readByte() == FORMAT) {
        var cursor =
            new Cursor(
                in.readBoolean() ? Direction.ASC : Direction.DESC,
                new RecordKey(Instant.ofEpochMilli(in.readLong()), in.readUTF(), in.readUTF()),
                Instant.ofEpochMilli(in.readLong()));
        if (cursor.toString().equals(text)) {
          return cursor;
        }
      }
    } catch (IllegalArgumentException | IllegalStateException _) {
      // Refused below.
    }
    throw Problem.badParameter("cursor", "Give cursor exactly as a reply's nextCursor had it.");
  }

  @Override
  public String toString() {
    var out = ByteStreams.newDataOutput();
    out.writeByte(FORMAT);
    out.writeBoolean(direction == Direction.ASC);
    out.writeLong(after.ingestedAt().toEpochMilli());
    out.writeUTF(after.recordId());
    out.writeUTF(after.source());
    out.writeLong(began.toEpochMilli());
    return Base64.getUrlEncoder().withoutPadding().encodeToString(out.toByteArray());
  }
}
