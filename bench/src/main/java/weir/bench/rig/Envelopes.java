package weir.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.InstantSource;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import weir.record.RecordIds;

/// Messages as Weir's ingestion would log them.
public final class Envelopes {
  private static final RecordIds IDS =
      new RecordIds(InstantSource.system(), new SplittableRandom());

  private Envelopes() {}

  public static ProducerRecord<byte[], byte[]> message(
      String topic, @Nullable Integer partition, String source, String payload) {
    var ids = IDS.reserve(1);
    var json =
        ("{\"recordId\":\"" + ids.id(0, RecordIds.hash(source)) + "\",\"source\":\"" + source)
            + ("\",\"ingestedAt\":\"" + ids.ingestedAt() + "\",\"payload\":" + payload + "}");
    return new ProducerRecord<>(topic, partition, source.getBytes(UTF_8), json.getBytes(UTF_8));
  }
}
