package weir.log.kafka;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;
import weir.concurrent.Chore;
import weir.fault.BadSetup;
import weir.fault.Outage;
import weir.log.Extent;
import weir.log.Log;
import weir.log.Outgoing;
import weir.log.Subscription;
import weir.record.Partition;
import weir.record.Position;

/// The log on a Kafka cluster, embedded or not.
public final class KafkaLog implements Log {
  private static final Duration FIRST_CONTACT = Duration.ofSeconds(10);
  private static final Duration OPTIONAL_CONTACT = Duration.ofSeconds(2);

  private final KafkaSettings settings;
  private final Brokers brokers;
  private final Appender appender;
  private final Trimmer trimmer;
  private final ClockWatch clock = new ClockWatch();
  private @Nullable Chore watchman;

  private KafkaLog(KafkaSettings settings) {
    this.settings = settings;
    brokers = new Brokers(settings);
    appender = new Appender(brokers, settings);
    trimmer = new Trimmer(brokers, settings);
    clock.add(brokers::renew);
    clock.add(appender::renew);
  }

  /// Creates the missing topics and checks the others.
  ///
  /// @throws BadSetup if a topic is unfit, or Kafka refuses the login or a permission
  /// @throws Outage if Kafka is away, unless there are no topics to check
  public static KafkaLog open(KafkaSettings settings) {
    KafkaLogging.quieten();
    var log = new KafkaLog(settings);
    try {
      log.start();
      return log;
    } catch (RuntimeException e) {
      log.close();
      throw e;
    }
  }

  private void start() {
    if (settings.topics().isEmpty()) {
      try {
        TlsMismatch.ruleOut(settings);
        brokers.count(OPTIONAL_CONTACT);
      } catch (Outage _) {
        // Only a refused login was worth hearing of.
      }
      return;
    }
    TlsMismatch.ruleOut(settings);
    brokers.count(FIRST_CONTACT);
    var keeper = new TopicKeeper(brokers, settings);
    appender.open(keeper.inspect());
    watchman = Watchman.start(keeper, appender);
  }

  /// Throws [BadSetup] unless Kafka's ACLs let this client write to the topic.
  public void requireWrite(String topic) {
    require(topic, AclOperation.WRITE, "write to topic " + topic + " (Write)");
  }

  /// Throws [BadSetup] unless Kafka's ACLs let this client read the topic in this group.
  public void requireRead(String topic, String group) {
    require(topic, AclOperation.READ, "read topic " + topic + " (Read)");
    var action = "join group " + group + " (Read)";
    var options = new DescribeConsumerGroupsOptions().includeAuthorizedOperations(true);
    options.timeoutMs((int) FIRST_CONTACT.multipliedBy(3).toMillis());
    var description = brokers.admin().describeConsumerGroups(List.of(group), options).all();
    brokers.await(Brokers.unless(GroupIdNotFoundException.class, description), action).stream()
        .flatMap(groups -> groups.values().stream())
        .forEach(found -> require(found.authorizedOperations(), AclOperation.READ, action));
  }

  private void require(String topic, AclOperation operation, String action) {
    brokers
        .describe(topic)
        .ifPresent(found -> require(found.authorizedOperations(), operation, action));
  }

  /// Some services that speak Kafka's protocol do not list what they permit.
  private static void require(
      @Nullable Set<AclOperation> permitted, AclOperation operation, String action) {
    if (permitted != null && !permitted.isEmpty() && !permitted.contains(operation)) {
      throw Failures.forbidden(action);
    }
  }

  @Override
  public CompletableFuture<List<Position>> append(List<Outgoing> messages) {
    return appender.append(messages);
  }

  @Override
  public int maxMessageBytes(String topic) {
    return appender.messageLimit(topic);
  }

  @Override
  public Subscription subscribe(String topic, String group) {
    return new KafkaSubscription(brokers, clock, settings, topic, group);
  }

  @Override
  public Subscription read(String topic) {
    return new KafkaSubscription(brokers, clock, settings, topic, null);
  }

  @Override
  public Map<Partition, Extent> extents(String topic) {
    return running(() -> brokers.life(topic).map(brokers::extents).orElse(Map.of()));
  }

  @Override
  public Map<Partition, Long> offsetsAt(String topic, Instant time) {
    return running(
        () -> brokers.life(topic).map(life -> brokers.offsetsAt(life, time)).orElse(Map.of()));
  }

  @Override
  public Set<String> trim(
      String topic, Map<Partition, Long> passed, Instant writtenBefore, Set<String> ownGroups) {
    return running(() -> trimmer.trim(topic, passed, writtenBefore, ownGroups));
  }

  @Override
  public Set<String> trimBlockers(String topic, Set<String> ownGroups) {
    return running(() -> trimmer.blockers(topic, ownGroups));
  }

  @Override
  public void check() {
    if (watchman == null) {
      var _ = running(brokers::count);
    } else {
      appender.requireOpen();
    }
  }

  private static <T> T running(Supplier<T> call) {
    try {
      return call.get();
    } catch (BadSetup e) {
      throw Failures.whileRunning(e);
    }
  }

  @Override
  public void close() {
    clock.close();
    if (watchman != null) {
      watchman.close();
    }
    appender.close();
    brokers.close();
  }
}
