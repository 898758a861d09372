package weir.processing;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import weir.format.EnvelopeReader;
import weir.log.Message;
import weir.pipeline.PipelineVersions.Versioned;
import weir.record.Digests;
import weir.record.Envelope;
import weir.record.Fate;
import weir.record.StoredRecord;
import weir.rules.Cleaning;

/// Applies one version of the rules to messages. It touches no server. For one thread.
final class Cleaner {
  private final EnvelopeReader envelopes = new EnvelopeReader();
  private final Versioned rules;
  private final Instant now;

  Cleaner(Versioned rules, Instant now) {
    this.rules = rules;
    this.now = now.truncatedTo(ChronoUnit.MILLIS);
  }

  Item clean(Message message) {
    return switch (envelopes.read(message.value())) {
      case Envelope.Invalid invalid ->
          new Item(message, invalid, Digests.NONE, invalid.fate(), null);
      case Envelope.Valid valid -> clean(message, valid);
    };
  }

  private Item clean(Message message, Envelope.Valid envelope) {
    long digest = Digests.of(envelope);
    return switch (rules
        .pipeline()
        .rulesFor(envelope.source())
        .clean(envelope.payload(), envelope.ingestedAt())) {
      case Cleaning.Stopped(var fate) -> new Item(message, envelope, digest, fate, null);
      case Cleaning.Kept(var payload) ->
          new Item(
              message,
              envelope,
              digest,
              Fate.STORED,
              new StoredRecord(
                  envelope.recordId(),
                  envelope.source(),
                  envelope.batch(),
                  payload,
                  envelope.ingestedAt(),
                  now,
                  rules.version(),
                  message.position(),
                  digest));
    };
  }
}
