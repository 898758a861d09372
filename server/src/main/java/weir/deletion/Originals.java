package weir.deletion;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.catalog.Deletions;
import weir.format.EnvelopeReader;
import weir.record.Envelope;
import weir.record.StoredRecord;
import weir.rules.Cleaning;
import weir.rules.Pipeline;
import weir.rules.SourceRules;
import weir.store.RecordRef;
import weir.store.RecordStore;
import weir.value.Bytes;
import weir.value.InexactValue;
import weir.value.Json;
import weir.where.Where;

/// Tells which raw envelopes a deletion covers.
///
/// A condition speaks of stored fields, which rules may have renamed or cast. So an original is
/// covered if it matches as it is, as it was stored, or as today's rules would store it.
final class Originals {
  private final EnvelopeReader envelopes = new EnvelopeReader();
  private final Deletions.Deletion deletion;
  private final Instant upTo;
  private final RecordStore store;
  private final SourceRules rules;
  private final @Nullable Where where;

  Originals(Deletions.Deletion deletion, RecordStore store, Pipeline pipeline) {
    this.deletion = deletion;
    this.upTo = deletion.upTo();
    this.store = store;
    this.rules = pipeline.rulesFor(deletion.source());
    this.where = deletion.condition() == null ? null : Where.parse(deletion.condition());
  }

  /// The holders whose envelope is covered.
  <T> List<T> among(List<T> holders, Function<T, @Nullable Bytes> envelopeOf) {
    var read = holders.stream().map(holder -> envelopes.read(envelopeOf.apply(holder))).toList();
    var stored =
        store.find(
            read.stream().filter(Envelope.Valid.class::isInstance).map(Originals::ref).toList());
    return IntStream.range(0, holders.size())
        .filter(i -> covers(read.get(i), stored))
        .mapToObj(holders::get)
        .toList();
  }

  private boolean covers(Envelope envelope, Map<RecordRef, StoredRecord> stored) {
    if (requireNonNullElse(envelope.ingestedAt(), upTo).isAfter(upTo)
        || (deletion.batch() != null && !deletion.batch().equals(envelope.batch()))) {
      return false;
    }
    if (!(envelope instanceof Envelope.Valid valid)) {
      return where == null;
    }
    var record = stored.get(ref(valid));
    return matches(valid.payload())
        || (record != null && matches(record.payload()))
        || (rules.clean(valid.payload(), valid.ingestedAt()) instanceof Cleaning.Kept(var cleaned)
            && matches(cleaned));
  }

  private boolean matches(Bytes payload) {
    try {
      return where == null || where.matches(Json.read(payload));
    } catch (InexactValue _) {
      return false;
    }
  }

  private static RecordRef ref(Envelope envelope) {
    return new RecordRef(envelope.source(), requireNonNull(envelope.recordId()));
  }
}
