package weir.connect;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.connect.DeadLetterTopic.Letter;
import weir.engine.DeliverySettings;
import weir.engine.Engine;
import weir.engine.Outcome;
import weir.engine.Parcel;
import weir.engine.Positions;
import weir.engine.TopicMessage;
import weir.engine.Trouble;

/// Feeds the engine from Connect's consumer, and commits only what is finished. [#put] never waits
/// for the API: it pauses the partitions instead, so a slow API causes no rebalance.
@SuppressWarnings("NullAway.Init") // Connect calls start before anything else.
public final class HttpSinkTask extends SinkTask {
  private static final Logger LOG = LoggerFactory.getLogger(HttpSinkTask.class);

  /// Left alone, Connect may not call an idle task for a minute.
  private static final long LOOK_AGAIN_MILLIS = 50;

  private final Parcels parcels = new Parcels();
  private final Positions<TopicPartition> positions = new Positions<>();
  private DeliverySettings settings;
  private DeadLetterTopic deadLetters;
  private Engine<SinkRecord> engine;
  private @Nullable RuntimeException failure;
  private String lastError = "";
  private boolean paused;

  @Override
  public String version() {
    return HttpSinkConnector.VERSION;
  }

  @Override
  public void start(Map<String, String> properties) {
    var read = new SinkSettings(properties);
    settings = read.delivery();
    deadLetters =
        new DeadLetterTopic(read.hasDeadLetterTopic() ? context.errantRecordReporter() : null);
    engine = Engine.start(settings);
  }

  @Override
  public void put(Collection<SinkRecord> records) {
    collect();
    if (failure != null) {
      throw failure;
    }
    var waiting = new ArrayList<Parcel<SinkRecord>>(records.size());
    var refused = new ArrayList<Letter>();
    for (var record : records) {
      positions.begin(Parcels.partition(record), record.originalKafkaOffset());
      switch (parcels.read(record)) {
        case TopicMessage.Content(var json) -> waiting.add(Parcels.parcel(record, json));
        case TopicMessage.Nothing() -> finish(record);
        case TopicMessage.NotJson(var refusal) -> refused.add(new Letter(record, refusal));
      }
    }
    giveUp(refused);
    engine.offer(waiting);
    keepMemoryBounded();
    logTrouble();
    context.timeout(LOOK_AGAIN_MILLIS);
  }

  private void keepMemoryBounded() {
    boolean full = !engine.hasRoom();
    if (full) {
      context.pause(context.assignment().toArray(TopicPartition[]::new));
    } else if (paused) {
      context.resume(context.assignment().toArray(TopicPartition[]::new));
    }
    paused = full;
  }

  private void logTrouble() {
    var error = engine.trouble().map(Trouble::error).orElse("");
    if (error.equals(lastError)) {
      return;
    }
    lastError = error;
    if (error.isEmpty()) {
      LOG.info("The API takes records again.");
    } else {
      LOG.warn("{} The call is retried until it succeeds.", error);
    }
  }

  /// Keeps a failure for [#put] to throw, since one thrown elsewhere would rewind the task and not
  /// stop it.
  private void collect() {
    var refused = new ArrayList<Letter>();
    for (var outcome : engine.drain().outcomes()) {
      switch (outcome) {
        case Outcome.Delivered(var parcel) -> finish(parcel.origin());
        case Outcome.DeadLetter(var parcel, var why) ->
            refused.add(new Letter(parcel.origin(), why));
      }
    }
    try {
      giveUp(refused);
    } catch (RuntimeException fault) {
      failure = failure == null ? fault : failure;
    }
  }

  private void giveUp(List<Letter> refused) {
    deadLetters.write(refused);
    refused.forEach(letter -> finish(letter.record()));
  }

  private void finish(SinkRecord record) {
    positions.finish(Parcels.partition(record), record.originalKafkaOffset());
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    collect();
    // What a transform dropped never came to put, and is finished too.
    consumed.forEach((partition, next) -> positions.readUpTo(partition, next.offset()));
    var safe = positions.safe();
    var commit = new HashMap<TopicPartition, OffsetAndMetadata>();
    consumed.forEach((partition, next) ->
        commit.put(
            partition,
            new OffsetAndMetadata(Math.min(next.offset(), safe.getOrDefault(partition, 0L)))));
    return commit;
  }

  /// Waits for the calls in flight, or one could land after a newer one from the next owner.
  @Override
  public void close(Collection<TopicPartition> partitions) {
    var left = engine.stop(settings.timeout());
    collect();
    positions.forget(partitions::contains);
    engine = Engine.start(settings);
    if (failure == null) {
      engine.offer(
          left.stream()
              .filter(parcel -> !partitions.contains(Parcels.partition(parcel.origin())))
              .toList());
    }
  }

  @Override
  public void stop() {
    if (engine != null) {
      engine.stop(Duration.ZERO);
    }
  }
}
