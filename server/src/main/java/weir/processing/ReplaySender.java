package weir.processing;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weir.catalog.Catalog;
import weir.catalog.DeadLetter;
import weir.catalog.DeadLetterChanges;
import weir.catalog.DeadLetterQueries;
import weir.catalog.DeadLetterSelection;
import weir.log.Headers;
import weir.log.Log;
import weir.log.Outgoing;
import weir.log.Topics;
import weir.record.Fate;
import weir.value.Bytes;

/// Empties the outbox of replays onto the raw topic, where they settle as any message does.
///
/// A letter is marked only after the log has its copy, so a crash sends it twice and never loses
/// it. Settling skips the second copy.
public final class ReplaySender implements Runnable {
  public static final Duration EVERY = Duration.ofMillis(200);

  /// For a copy that the log has lost since, as when its topic is recreated.
  private static final Duration SEND_AGAIN_AFTER = Duration.ofMinutes(10);

  private static final DeadLetterSelection OWN =
      new DeadLetterSelection().stage(DeadLetter.PROCESSING);

  private final Log log;
  private final DeadLetterQueries queries;
  private final DeadLetterChanges changes;
  private final InstantSource clock;

  public ReplaySender(Log log, Catalog catalog, InstantSource clock) {
    this.log = log;
    this.queries = catalog.deadLetterQueries();
    this.changes = catalog.deadLetterChanges();
    this.clock = clock;
  }

  @Override
  public void run() {
    var now = clock.instant();
    for (var due = queries.due(OWN, now); !due.isEmpty(); due = queries.due(OWN, now)) {
      send(due);
    }
  }

  private void send(List<DeadLetter> letters) {
    int maxBytes = log.maxMessageBytes(Topics.RAW);
    var copies = new ArrayList<Outgoing>();
    var tooLarge = new ArrayList<DeadLetter>();
    for (var letter : letters) {
      var copy = copyOf(letter);
      if (copy.size() <= maxBytes) {
        copies.add(copy);
      } else {
        var fate =
            new Fate.DeadLetter(
                "record_too_large",
                null,
                null,
                "The original does not fit the topic "
                    + Topics.RAW
                    + ". Raise its max.message.bytes, and replay again.");
        tooLarge.add(letter.reopened(DeadLetter.Failure.of(fate, clock.instant())));
      }
    }
    log.appendAndWait(copies);
    changes.reopen(tooLarge);
    changes.sent(letters, clock.instant().plus(SEND_AGAIN_AFTER));
  }

  // All copies of one letter need one key, so that no two workers can settle it at once.
  private static Outgoing copyOf(DeadLetter letter) {
    var original = letter.original();
    var key = original.key() == null ? letter.id() : original.key().toString();
    return new Outgoing(
        Topics.RAW,
        key,
        requireNonNullElse(original.value(), Bytes.utf8("")),
        Map.of(Headers.REPLAY, Headers.replay(letter.id(), letter.attempt())));
  }
}
