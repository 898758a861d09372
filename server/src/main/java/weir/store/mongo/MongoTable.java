package weir.store.mongo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static weir.store.mongo.Failures.translating;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertManyOptions;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.bson.io.BasicOutputBuffer;
import org.jspecify.annotations.Nullable;
import weir.fault.Dependency;
import weir.fault.Outage;
import weir.record.StoredRecord;
import weir.store.Deadline;
import weir.store.IdKind;
import weir.store.Order;
import weir.store.Range;
import weir.store.RecordKey;
import weir.store.RecordRef;
import weir.store.Table;
import weir.store.Table.Row;
import weir.store.Term;
import weir.store.Totals;
import weir.where.FieldPath;

/// Records in a collection that is clustered by its `_id`.
final class MongoTable implements Table {
  private static final int BYTES_AT_ONCE = 8 << 20;
  private static final int IDS_AT_ONCE = 1000;

  private final MongoCollection<RawBsonDocument> records;
  private final MongoCollection<Document> about;

  MongoTable(MongoDatabase database) {
    records = database.getCollection(Layout.RECORDS, RawBsonDocument.class);
    about = database.getCollection(Layout.ABOUT);
  }

  @Override
  public BitSet insert(List<Row> rows) {
    var clashes = new BitSet();
    var scratch = new BasicOutputBuffer();
    for (int start = 0; start < rows.size(); ) {
      var documents = new ArrayList<RawBsonDocument>();
      for (int bytes = 0; bytes < BYTES_AT_ONCE && start + documents.size() < rows.size(); ) {
        documents.add(Documents.write(rows.get(start + documents.size()), scratch));
        bytes += scratch.getSize();
      }
      for (int clash : translating(() -> insertAll(documents))) {
        clashes.set(start + clash);
      }
      start += documents.size();
    }
    return clashes;
  }

  @Override
  public List<StoredRecord> get(Collection<RecordKey> keys) {
    var found = new ArrayList<StoredRecord>();
    for (var some : Iterables.partition(keys, IDS_AT_ONCE)) {
      // `$in` reads all that lies between its ids, so each holds those of one millisecond.
      var branches =
          some.stream()
              .collect(
                  groupingBy(
                      key -> List.of(key.source(), key.ingestedAt()),
                      mapping(key -> Documents.id(key.source(), Range.Edge.at(key)), toList())))
              .values()
              .stream()
              .map(ids -> List.of(Aggregates.match(Pipelines.ids(ids))))
              .toList();
      for (var part : Lists.partition(branches, Pipelines.BRANCHES)) {
        translating(
            () -> records.aggregate(Pipelines.union(part)).map(Documents::read).into(found));
      }
    }
    return found;
  }

  @Override
  public List<StoredRecord> getForeign(IdKind kind, Collection<RecordRef> refs) {
    var found = new ArrayList<StoredRecord>();
    // One round trip for each source, unless the same few ids are sought in many sources.
    var bySource = refs.stream().collect(groupingBy(RecordRef::source));
    var byId = refs.stream().collect(groupingBy(RecordRef::recordId));
    for (var group : (byId.size() < bySource.size() ? byId : bySource).values()) {
      for (var some : Lists.partition(group, IDS_AT_ONCE)) {
        var filter =
            Filters.and(
                Filters.eq("idKind", kind.code()),
                Filters.in("recordId", some.stream().map(RecordRef::recordId).distinct().toList()),
                Filters.in("source", some.stream().map(RecordRef::source).distinct().toList()));
        translating(() -> records.find(filter).map(Documents::read).into(found));
      }
    }
    return found;
  }

  @Override
  public List<RecordRef> lookalikes(String firstId, String lastId) {
    var filter =
        Filters.and(
            Filters.eq("idKind", IdKind.LOOKALIKE.code()),
            Filters.gte("recordId", firstId),
            Filters.lte("recordId", lastId));
    return translating(() ->
        records
            .find(filter, Document.class)
            .projection(Projections.include("source", "recordId"))
            .map(found -> new RecordRef(found.getString("source"), found.getString("recordId")))
            .into(new ArrayList<>()));
  }

  @Override
  public void read(
      List<Range> ranges, Order order, int limit, Duration timeout, Predicate<StoredRecord> taker) {
    var deadline = Deadline.after(timeout);
    var top = Aggregates.limit(limit);
    for (var some : Lists.partition(ranges, Pipelines.branches(ranges))) {
      var stages =
          Pipelines.union(
              some.stream()
                  .map(one -> List.of(Pipelines.match(one), sort(order, "_id"), top))
                  .toList());
      if (some.size() > 1) {
        stages.addAll(List.of(sort(order, "ingestedAt", "recordId", "source"), top));
      }
      run(stages, limit + 1, deadline, document -> taker.test(Documents.read(document)));
    }
  }

  @Override
  public Range.Edge edgeAfter(Range range, int count) {
    var id = firstId(Pipelines.keys(range), count);
    return id == null ? range.end() : Documents.edge(id);
  }

  @Override
  public long count(List<Range> ranges, Duration timeout) {
    var count = new AtomicLong();
    reduce(
        ranges,
        List.of(Aggregates.count()),
        timeout,
        document -> count.addAndGet(document.getNumber("count").longValue()));
    return count.get();
  }

  @Override
  public void total(
      List<Range> ranges, @Nullable FieldPath clock, Totals totals, Duration timeout) {
    var grouping = new Grouping(totals, clock);
    reduce(ranges, grouping.stages(), timeout, grouping::add);
  }

  @Override
  public void delete(List<Row> rows) {
    var ids = rows.stream().map(row -> Documents.id(row.record())).toList();
    translating(() -> records.deleteMany(Pipelines.ids(ids)));
  }

  @Override
  public void scrub() {
    // The server reuses freed space when it sees fit, and has no command that wipes it.
  }

  @Override
  public @Nullable String sourceAfter(@Nullable String source) {
    // The digit zero comes right after the slash that ends a source's part of the id.
    var id = firstId(Filters.gte("_id", source == null ? "" : source + '0'), 0);
    return id == null ? null : id.substring(0, id.indexOf('/'));
  }

  @Override
  public void addTerms(List<Row> rows) {
    var updates =
        rows.stream()
            .map(row ->
                new UpdateOneModel<RawBsonDocument>(
                    Filters.eq("_id", Documents.id(row.record())),
                    Updates.addEachToSet("terms", row.terms().stream().map(Term::value).toList())))
            .toList();
    translating(() -> records.bulkWrite(updates, new BulkWriteOptions().ordered(false)));
  }

  @Override
  public String indexState() {
    var states =
        translating(() -> about.find(Layout.ABOUT_ID).limit(1).into(new ArrayList<Document>()));
    if (states.isEmpty()) {
      throw new Outage(Dependency.STORE, "its database has been dropped since Weir started", null);
    }
    return states.getFirst().getString("indexes");
  }

  @Override
  public void replaceIndexState(String expected, String state, Set<Long> fields) {
    var unchanged = Filters.and(Layout.ABOUT_ID, Filters.eq("indexes", expected));
    translating(() -> about.updateOne(unchanged, Updates.set("indexes", state)));
  }

  private List<Integer> insertAll(List<RawBsonDocument> documents) {
    try {
      records.insertMany(documents, new InsertManyOptions().ordered(false));
      return List.of();
    } catch (MongoBulkWriteException e) {
      var errors = e.getWriteErrors();
      if (e.getWriteConcernError() != null
          || errors.stream()
              .anyMatch(error -> error.getCategory() != ErrorCategory.DUPLICATE_KEY)) {
        throw e;
      }
      return errors.stream().map(error -> error.getIndex()).toList();
    }
  }

  private @Nullable String firstId(Bson filter, int skip) {
    var ids =
        translating(() ->
            records
                .find(filter, Document.class)
                .sort(Sorts.ascending("_id"))
                .projection(Projections.include("_id"))
                .skip(skip)
                .limit(1)
                .into(new ArrayList<Document>()));
    return ids.isEmpty() ? null : ids.getFirst().getString("_id");
  }

  private void reduce(
      List<Range> ranges, List<Bson> ending, Duration timeout, Consumer<RawBsonDocument> taker) {
    var deadline = Deadline.after(timeout);
    for (var some : Lists.partition(ranges, Pipelines.branches(ranges))) {
      var stages = Pipelines.matchAll(some);
      stages.addAll(ending);
      run(
          stages,
          IDS_AT_ONCE,
          deadline,
          document -> {
            taker.accept(document);
            return true;
          });
    }
  }

  private void run(
      List<Bson> stages, int batchSize, Deadline deadline, Predicate<RawBsonDocument> taker) {
    var query =
        records
            .aggregate(stages)
            .batchSize(batchSize)
            .maxTime(deadline.remaining().toMillis() + 1, MILLISECONDS);
    translating(() -> {
      try (var cursor = query.cursor()) {
        boolean wanted = true;
        while (wanted && cursor.hasNext()) {
          wanted = taker.test(cursor.next());
        }
        return wanted;
      }
    });
  }

  private static Bson sort(Order order, String... fields) {
    return Aggregates.sort(
        order == Order.OLDEST_FIRST ? Sorts.ascending(fields) : Sorts.descending(fields));
  }
}
