package weir.connect;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import weir.engine.Refusal;

/// Hands refused records to Connect's dead-letter topic.
final class DeadLetterTopic {
  record Letter(SinkRecord record, Refusal refusal) {}

  private final @Nullable ErrantRecordReporter reporter;

  /// @param reporter null if the connector has no dead-letter topic
  DeadLetterTopic(@Nullable ErrantRecordReporter reporter) {
    this.reporter = reporter;
  }

  /// Returns once the topic holds them all.
  ///
  /// @throws ConnectException if any may not be there
  void write(List<Letter> letters) {
    var writes = new ArrayList<Future<Void>>();
    for (var letter : letters) {
      var record = letter.record();
      var why = letter.refusal().code() + ": " + letter.refusal().error();
      if (reporter == null) {
        throw new ConnectException(
            "The record at offset "
                + record.originalKafkaOffset()
                + " of "
                + Parcels.partition(record)
                + " cannot be delivered ("
                + why
                + "). Nothing is lost: the task starts from it again."
                + " To go past it, set errors.tolerance=all and errors.deadletterqueue.topic.name.");
      }
      writes.add(reporter.report(record, new DataException(why)));
    }
    try {
      for (var write : writes) {
        write.get();
      }
    } catch (ExecutionException failed) {
      throw new ConnectException("A refused record did not reach the dead-letter topic.", failed);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new ConnectException("Stopped while writing to the dead-letter topic.", stopped);
    }
  }
}
