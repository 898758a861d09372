package weir.store.mongo;

import java.time.Instant;
import java.util.HexFormat;
import org.bson.BsonBinaryWriter;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.bson.io.BasicOutputBuffer;
import weir.record.Partition;
import weir.record.StoredRecord;
import weir.store.IdKind;
import weir.store.Range.Edge;
import weir.store.Table.Row;
import weir.value.Bytes;
import weir.value.Json;

/// Turns records into documents and back, with no tree in between.
final class Documents {
  private static final int TIME_DIGITS = 16;

  private Documents() {}

  /// An `_id`, which sorts by source, time and id. No source's name holds a slash.
  static String id(String source, long millis, String recordId) {
    return source + '/' + HexFormat.of().toHexDigits(millis ^ Long.MIN_VALUE) + '/' + recordId;
  }

  static String id(String source, Edge edge) {
    return id(source, edge.millis(), edge.recordId());
  }

  static String id(StoredRecord record) {
    return id(record.source(), record.ingestedAt().toEpochMilli(), record.recordId());
  }

  static Edge edge(String id) {
    int start = id.indexOf('/') + 1;
    long millis = HexFormat.fromHexDigitsToLong(id, start, start + TIME_DIGITS) ^ Long.MIN_VALUE;
    return new Edge(millis, id.substring(start + TIME_DIGITS + 1));
  }

  static RawBsonDocument write(Row row, BasicOutputBuffer scratch) {
    var record = row.record();
    scratch.truncateToPosition(0);
    try (var out = new BsonBinaryWriter(scratch);
        var payload = Json.parser(record.payload())) {
      out.writeStartDocument();
      out.writeString("_id", id(record));
      out.writeString("recordId", record.recordId());
      out.writeString("source", record.source());
      out.writeName("payload");
      payload.nextToken();
      JsonBson.toBson(payload, out);
      out.writeDateTime("ingestedAt", record.ingestedAt().toEpochMilli());
      out.writeDateTime("processedAt", record.processedAt().toEpochMilli());
      out.writeInt64("pipelineVersion", record.pipelineVersion());
      if (record.batch() != null) {
        out.writeString("batch", record.batch());
      }
      out.writeString("topicId", record.position().partition().topicId());
      out.writeInt32("partition", record.position().partition().number());
      out.writeInt64("offset", record.position().offset());
      if (record.digest() != 0) {
        out.writeInt64("digest", record.digest());
      }
      if (row.kind() != IdKind.OWN) {
        out.writeInt32("idKind", row.kind().code());
      }
      if (!row.terms().isEmpty()) {
        out.writeStartArray("terms");
        row.terms().forEach(term -> out.writeInt64(term.value()));
        out.writeEndArray();
      }
      out.writeEndDocument();
    }
    return new RawBsonDocument(scratch.toByteArray());
  }

  static StoredRecord read(RawBsonDocument document) {
    String recordId = "";
    String source = "";
    String topicId = "";
    String batch = null;
    var payload = Bytes.of(new byte[0]);
    long ingestedAt = 0;
    long processedAt = 0;
    long pipelineVersion = 0;
    long offset = 0;
    long digest = 0;
    int partition = 0;
    try (var in = document.asBsonReader()) {
      in.readStartDocument();
      while (in.readBsonType() != BsonType.END_OF_DOCUMENT) {
        switch (in.readName()) {
          case "recordId" -> recordId = in.readString();
          case "source" -> source = in.readString();
          case "payload" -> payload = Json.generate(out -> JsonBson.toJson(in, out));
          case "ingestedAt" -> ingestedAt = in.readDateTime();
          case "processedAt" -> processedAt = in.readDateTime();
          case "pipelineVersion" -> pipelineVersion = in.readInt64();
          case "batch" -> batch = in.readString();
          case "topicId" -> topicId = in.readString();
          case "partition" -> partition = in.readInt32();
          case "offset" -> offset = in.readInt64();
          case "digest" -> digest = in.readInt64();
          default -> in.skipValue();
        }
      }
    }
    return new StoredRecord(
        recordId,
        source,
        batch,
        payload,
        Instant.ofEpochMilli(ingestedAt),
        Instant.ofEpochMilli(processedAt),
        pipelineVersion,
        new Partition(topicId, partition).at(offset),
        digest);
  }
}
