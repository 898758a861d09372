package weir.log.kafka;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import weir.value.Bytes;

/// A consumer's deserialiser, which is the one place to learn two things that Weir must know.
///
/// - How large a poll is once inflated; Kafka's own limits count compressed bytes. When a
///   deserialiser throws, the consumer returns what it has and offers that message again next time.
/// - When the consumer fetched metadata, without which it cannot move to a topic's next life.
final class Intake implements Deserializer<Bytes>, ClusterResourceListener {
  private static final int POLL_BYTES = 6 << 20;

  private final AtomicBoolean fetchedMetadata = new AtomicBoolean();
  private long taken;
  private int parts;

  void startPoll() {
    taken = 0;
    parts = 0;
  }

  /// Whether metadata was fetched since the last call.
  boolean fetchedMetadata() {
    return fetchedMetadata.getAndSet(false);
  }

  /// Makes [#fetchedMetadata] true once more.
  void doubt() {
    fetchedMetadata.set(true);
  }

  @Override
  public void onUpdate(ClusterResource cluster) {
    doubt();
  }

  /// Copies the bytes, so that a message that is held on to does not pin a whole fetch.
  @Override
  public Bytes deserialize(String topic, Headers headers, ByteBuffer data) {
    // The first message's key and value get through whatever their size.
    if (++parts > 2 && taken >= POLL_BYTES) {
      throw new SerializationException("This poll is full");
    }
    taken += data.remaining();
    for (var header : headers.toArray()) {
      taken += header.value() == null ? 0 : header.value().length;
    }
    var copy = new byte[data.remaining()];
    data.get(data.position(), copy);
    return Bytes.of(copy);
  }

  @Override
  public Bytes deserialize(String topic, byte[] data) {
    return Bytes.of(data);
  }
}
