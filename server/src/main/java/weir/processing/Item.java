package weir.processing;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.catalog.DeadLetter;
import weir.format.EnvelopeReader;
import weir.log.Headers;
import weir.log.Message;
import weir.log.Topics;
import weir.record.Digests;
import weir.record.Envelope;
import weir.record.Fate;
import weir.record.RecordIds;
import weir.record.StoredRecord;

/// One message on its way to a fate. The rules propose one, and each step of settling may overrule
/// it.
final class Item {
  final Message message;
  final Envelope envelope;
  final long digest;
  Fate fate;

  /// What the store is to hold or holds, if the rules kept the record.
  @Nullable StoredRecord record;

  /// The dead letter that this message is the replay of.
  @Nullable DeadLetter replayOf;

  /// Whether its request may have had another attempt, which can have reached the log first.
  boolean retried;

  Item(Message message, Envelope envelope, long digest, Fate fate, @Nullable StoredRecord record) {
    this.message = message;
    this.envelope = envelope;
    this.digest = digest;
    this.fate = fate;
    this.record = record;
  }

  boolean isStored() {
    return fate instanceof Fate.Stored;
  }

  private boolean isRetry() {
    return retried || message.headers().containsKey(Headers.RETRY);
  }

  /// Whether another copy may have settled before. A record with Weir's own id that was sent only
  /// once cannot have one.
  boolean mayBeCopy() {
    return envelope instanceof Envelope.Valid valid
        && (digest != Digests.NONE || valid.webhook() || isRetry() || replayOf != null);
  }

  Instant ingestedAt() {
    return requireNonNullElse(envelope.ingestedAt(), message.timestamp());
  }

  /// Copies share an id. A broken envelope cannot be told to be a copy, so it goes by its position,
  /// and by its time in case the log has lost its end and uses the position again.
  String deadLetterId() {
    var recordId = envelope.recordId();
    return recordId == null
            || (envelope instanceof Envelope.Invalid invalid
                && invalid.fate().code().equals(EnvelopeReader.BAD_ENVELOPE)
                && !isOwn(recordId))
        ? DeadLetter.idOf(message.position(), message.timestamp())
        : DeadLetter.idOfRecord(envelope.source(), recordId, digest);
  }

  private boolean isOwn(String recordId) {
    return RecordIds.isOwn(recordId, envelope.source(), ingestedAt());
  }

  /// The dead letter that `failure` makes of it, or reopens.
  DeadLetter deadLetter(Fate.DeadLetter failure, Instant now) {
    var cause = DeadLetter.Failure.of(failure, now);
    if (replayOf != null) {
      return replayOf.reopened(cause);
    }
    var original =
        new DeadLetter.Original(
            envelope.source(),
            envelope.recordId(),
            envelope.batch(),
            ingestedAt(),
            Topics.RAW,
            message.position(),
            message.key(),
            message.value(),
            envelope instanceof Envelope.Invalid invalid && invalid.truncated());
    return new DeadLetter(deadLetterId(), null, original, cause);
  }
}
