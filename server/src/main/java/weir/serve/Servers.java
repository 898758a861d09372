package weir.serve;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.backup.Snapshot;
import weir.cache.Cache;
import weir.cache.caffeine.CaffeineCache;
import weir.cache.redis.RedisCache;
import weir.catalog.Catalog;
import weir.catalog.postgres.PostgresCatalog;
import weir.catalog.sqlite.SqliteCatalog;
import weir.concurrent.Trouble;
import weir.fault.BadSetup;
import weir.fault.Dependency;
import weir.fault.Outage;
import weir.fault.Problem;
import weir.log.Log;
import weir.log.Topics;
import weir.log.kafka.EmbeddedBroker;
import weir.log.kafka.KafkaLog;
import weir.log.kafka.KafkaSettings;
import weir.store.RecordStore;
import weir.store.mongo.MongoRecordStore;
import weir.store.sqlite.SqliteRecordStore;

/// Opens each of the four servers when it is first asked for: the real one if its address was
/// given, and otherwise its embedded twin.
final class Servers {
  private static final Logger LOG = LoggerFactory.getLogger(Servers.class);

  /// How long a start waits for a server that is away, since they are often all started at once.
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final ServeOptions options;
  private final Closer closer;
  private final InstantSource clock;
  private final Optional<DataFolder> folder;
  private final Supplier<Log> log = Suppliers.memoize(this::openLog);
  private final Supplier<Catalog> catalog = Suppliers.memoize(this::openCatalog);
  private final Supplier<RecordStore> store = Suppliers.memoize(this::openStore);
  private final Supplier<Cache> cache = Suppliers.memoize(this::openCache);

  Servers(ServeOptions options, Closer closer, InstantSource clock) {
    this.options = options;
    this.closer = closer;
    this.clock = clock;
    boolean onDisk =
        Stream.of(Dependency.LOG, Dependency.STORE, Dependency.CATALOG)
            .anyMatch(server -> options.uses(server) && options.addressOf(server) == null);
    this.folder =
        onDisk ? Optional.of(closer.add(DataFolder.open(options.data))) : Optional.empty();
  }

  Log log() {
    return log.get();
  }

  Catalog catalog() {
    return catalog.get();
  }

  RecordStore store() {
    return store.get();
  }

  Cache cache() {
    return cache.get();
  }

  long freeBytes() {
    return folder.map(DataFolder::freeBytes).orElse(Long.MAX_VALUE);
  }

  /// Refuses each backup unless the log, the store and the catalog are all embedded.
  Snapshot.Source snapshots() {
    var outside = new ArrayList<String>();
    if (options.postgres != null) {
      outside.add("Postgres with pg_dump");
    }
    if (options.mongodb != null) {
      outside.add("MongoDB with mongodump");
    }
    if (options.kafka != null) {
      outside.add("Kafka by a snapshot of the brokers' disks");
    }
    if (outside.isEmpty() && store() instanceof SqliteRecordStore embedded) {
      return new FolderSnapshots(folder.orElseThrow(), catalog(), embedded, clock);
    }
    folder.ifPresent(_ -> outside.add("the data folder with tar"));
    return () -> {
      throw new Problem(
          409,
          "not_embedded",
          "Only an embedded Weir can back itself up. Stop this one's nodes, then copy "
              + String.join(", ", outside)
              + ". See docs/backup.md.");
    };
  }

  /// Opens the server, and returns what asks it whether it is still there.
  Runnable checkOf(Dependency server) {
    return switch (server) {
      case LOG -> log()::check;
      case STORE -> store()::check;
      case CATALOG -> catalog()::check;
      case CACHE -> cache()::check;
    };
  }

  private Log openLog() {
    boolean embedded = options.kafka == null;
    var topics = options.roles.stream().flatMap(role -> role.topics().stream()).collect(toSet());
    var settings =
        new KafkaSettings(
            embedded ? startBroker() : clientProperties(),
            embedded ? 1 : options.partitions,
            embedded,
            options.acceptTopicRetention,
            options.logRetention != null,
            topics);
    var opened = patiently(() -> KafkaLog.open(settings));
    if (!embedded) {
      requirePermissions(opened);
    }
    return opened;
  }

  private void requirePermissions(KafkaLog opened) {
    options.roles.forEach(role -> role.writes().forEach(opened::requireWrite));
    if (options.roles.contains(Role.PROCESSING)) {
      opened.requireRead(Topics.RAW, Topics.PROCESSING_GROUP);
    }
  }

  private Map<String, String> startBroker() {
    var port = options.kafkaPort == null ? OptionalInt.empty() : OptionalInt.of(options.kafkaPort);
    return closer.add(EmbeddedBroker.start(folder.orElseThrow().log(), port)).clientProperties();
  }

  private Map<String, String> clientProperties() {
    var properties = new Properties();
    if (options.kafkaConfig != null) {
      try (var text = Files.newBufferedReader(options.kafkaConfig)) {
        properties.load(text);
      } catch (IOException | IllegalArgumentException failure) {
        throw new BadSetup(
            "Cannot read "
                + options.kafkaConfig
                + " as Java properties in UTF-8: "
                + failure.getMessage(),
            failure);
      }
    }
    properties.setProperty("bootstrap.servers", options.kafka);
    return Maps.fromProperties(properties);
  }

  private Catalog openCatalog() {
    var url = options.postgres;
    return patiently(() ->
        url == null
            ? SqliteCatalog.open(folder.orElseThrow().catalog())
            : PostgresCatalog.connect(url));
  }

  private RecordStore openStore() {
    var uri = options.mongodb;
    RecordStore opened =
        patiently(() ->
            uri == null
                ? SqliteRecordStore.open(folder.orElseThrow().records())
                : MongoRecordStore.connect(uri));
    if (!catalog()
        .facts()
        .establish("store-identity", opened.identity())
        .equals(opened.identity())) {
      throw new BadSetup(
          "This catalog belongs to another record store, so its counts and positions would be wrong for this one. Give the --mongodb, --postgres and --data that were used together, or start with an empty catalog.");
    }
    return opened;
  }

  private Cache openCache() {
    return closer.add(
        options.redis == null ? new CaffeineCache(clock) : RedisCache.connect(options.redis));
  }

  private <T extends AutoCloseable> T patiently(Supplier<T> open) {
    var trouble = new Trouble(LOG, "starting");
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        return closer.add(open.get());
      } catch (Outage outage) {
        if (System.nanoTime() - deadline >= 0) {
          throw outage;
        }
        trouble.met(outage);
        Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
      }
    }
  }
}
