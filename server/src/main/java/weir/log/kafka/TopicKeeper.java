package weir.log.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fault.BadSetup;
import weir.fault.Outage;

/// Keeps Weir's topics in being and fit for use. For one thread at a time.
final class TopicKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(TopicKeeper.class);
  private static final Duration CREATION = Duration.ofSeconds(20);
  private static final Duration SETTINGS_LAST = Duration.ofSeconds(30);

  /// A change of leader takes a moment, which is no outage.
  private static final Duration LEADERLESS = Duration.ofSeconds(3);

  private final Brokers brokers;
  private final KafkaSettings settings;
  private final Map<String, OwnTopic> known = new HashMap<>();
  private final Map<String, Deadline> unwritable = new HashMap<>();
  private Deadline settingsStale = Deadline.in(SETTINGS_LAST);

  TopicKeeper(Brokers brokers, KafkaSettings settings) {
    this.brokers = brokers;
    this.settings = settings;
  }

  /// Creates the topics that are missing, and returns all of them as they are now.
  ///
  /// @throws BadSetup naming every topic that is unfit
  Map<String, OwnTopic> inspect() {
    boolean reread = settingsStale.hasPassed();
    var dangers = new TreeSet<String>();
    for (var topic : describeOrCreate()) {
      var life = TopicLife.of(topic);
      var own = known.get(topic.name());
      if (reread || own == null || !own.life().equals(life)) {
        var config = brokers.config(topic.name());
        if (isLeftToWeir(config, own, life)) {
          adopt(topic);
          life = TopicLife.of(awaitVisible(topic.name()));
          config = awaitSigned(topic.name());
        }
        var danger = config.danger(settings);
        if (danger.isPresent()) {
          dangers.add(danger.get());
          continue;
        }
        if (own != null && !own.life().id().equals(life.id())) {
          LOG.error(
              "Topic {} was made again. What was unread in the old one is gone.", life.name());
        }
        own = new OwnTopic(life, config.messageLimit(), config.minInSync(), config.isWeirs());
        known.put(topic.name(), own);
      }
      requireWritable(topic, own.minInSync());
    }
    if (!dangers.isEmpty()) {
      throw new BadSetup(String.join("\n", dangers));
    }
    if (reread) {
      settingsStale = Deadline.in(SETTINGS_LAST);
    }
    return Map.copyOf(known);
  }

  private List<TopicDescription> describeOrCreate() {
    var found = new HashMap<String, TopicDescription>();
    var missing = new TreeSet<String>();
    for (var name : settings.topics()) {
      brokers
          .describe(name)
          .ifPresentOrElse(topic -> found.put(name, topic), () -> missing.add(name));
    }
    if (!missing.isEmpty()) {
      create(missing);
      missing.forEach(name -> found.put(name, awaitVisible(name)));
    }
    return List.copyOf(found.values());
  }

  private void create(Collection<String> names) {
    short replicas = (short) Math.clamp(brokers.count(), 1, 3);
    int partitions = settings.alone() ? 1 : settings.partitions();
    var topics =
        names.stream()
            .map(n -> new NewTopic(n, partitions, replicas).configs(TopicConfig.wanted(replicas)))
            .toList();
    var options = new CreateTopicsOptions().timeoutMs((int) CREATION.toMillis());
    brokers
        .admin()
        .createTopics(topics, options)
        .values()
        .forEach((name, creation) ->
            brokers.await(
                Brokers.unless(TopicExistsException.class, creation),
                "create topic " + name + " (Create)"));
  }

  /// Whether some producer's auto-creation got in before Weir could make the topic. A producer
  /// cannot opt out of that, so it may even have been Weir's own.
  private boolean isLeftToWeir(TopicConfig config, @Nullable OwnTopic before, TopicLife now) {
    boolean replacesWeirs =
        before != null && before.createdByWeir() && !before.life().id().equals(now.id());
    return config.isUntouched() && (settings.alone() || replacesWeirs);
  }

  private void adopt(TopicDescription topic) {
    var name = topic.name();
    if (!settings.alone() && topic.partitions().size() < settings.partitions()) {
      var growth = Map.of(name, NewPartitions.increaseTo(settings.partitions()));
      brokers.await(
          Brokers.unless(
              InvalidPartitionsException.class, brokers.admin().createPartitions(growth).all()),
          "add partitions to topic " + name + " (Alter)");
    }
    int replicas = topic.partitions().getFirst().replicas().size();
    if (replicas < Math.min(3, brokers.count())) {
      LOG.error("Topic {} was auto-created with {} replicas. Reassign it to more.", name, replicas);
    }
    Collection<AlterConfigOp> changes =
        TopicConfig.wanted(replicas).entrySet().stream()
            .map(setting -> new ConfigEntry(setting.getKey(), setting.getValue()))
            .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
            .toList();
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    brokers.await(
        brokers.admin().incrementalAlterConfigs(Map.of(resource, changes)).all(),
        "change the settings of topic " + name + " (AlterConfigs)");
  }

  private TopicDescription awaitVisible(String name) {
    return eventually(name, () -> brokers.describe(name));
  }

  private TopicConfig awaitSigned(String name) {
    return eventually(name, () -> Optional.of(brokers.config(name)).filter(TopicConfig::isWeirs));
  }

  /// The controller confirms a change before the brokers have heard of it.
  private static <T> T eventually(String topic, Supplier<Optional<T>> look) {
    for (var deadline = Deadline.in(CREATION); !deadline.hasPassed(); ) {
      var seen = look.get();
      if (seen.isPresent()) {
        return seen.get();
      }
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
    throw Failures.outage("the brokers have not yet heard of topic " + topic);
  }

  private void requireWritable(TopicDescription topic, int minInSync) throws Outage {
    boolean writable =
        topic.partitions().stream()
            .anyMatch(p ->
                p.leader() != null && p.isr().size() >= Math.min(minInSync, p.replicas().size()));
    if (writable) {
      unwritable.remove(topic.name());
    } else if (unwritable.computeIfAbsent(topic.name(), _ -> Deadline.in(LEADERLESS)).hasPassed()) {
      throw Failures.outage("no partition of " + topic.name() + " has enough replicas in sync");
    }
  }
}
