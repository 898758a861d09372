package weir.log.kafka;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import weir.log.Extent;
import weir.record.Partition;

/// Asks the cluster questions. A call that blocks fails as [Failures#of] says, within seconds.
final class Brokers implements AutoCloseable {
  private static final int GLANCE_MILLIS = 100;
  private static final int GLANCES_WITHOUT_CONNECTION = 10;

  private final KafkaSettings settings;
  private @Nullable Admin admin;
  private volatile boolean hasAnswered;

  Brokers(KafkaSettings settings) {
    this.settings = settings;
  }

  /// Made on first use, because a broker that is away may not even have a DNS entry.
  synchronized Admin admin() {
    if (admin == null) {
      try {
        admin = Admin.create(ClientConfig.admin(settings));
      } catch (KafkaException e) {
        throw Failures.ofConstructing(e, settings);
      }
    }
    return admin;
  }

  /// Gives the number of brokers.
  int count() {
    return count(new DescribeClusterOptions());
  }

  int count(Duration patience) {
    return count(new DescribeClusterOptions().timeoutMs((int) patience.toMillis()));
  }

  private int count(DescribeClusterOptions options) {
    return await(admin().describeCluster(options).nodes(), "list the brokers").size();
  }

  CompletableFuture<Optional<TopicDescription>> lookUp(String topic) {
    var options = new DescribeTopicsOptions().includeAuthorizedOperations(true);
    var description = admin().describeTopics(List.of(topic), options).allTopicNames();
    return unless(UnknownTopicOrPartitionException.class, description)
        .thenApply(found -> found.map(topics -> topics.get(topic)));
  }

  /// The call's result, or nothing if it fails in the `expected` way.
  static <T> CompletableFuture<Optional<T>> unless(
      Class<? extends KafkaException> expected, KafkaFuture<T> call) {
    return call.toCompletionStage()
        .toCompletableFuture()
        .handle((result, failure) -> {
          if (failure != null && Failures.find(failure, expected).isEmpty()) {
            throw new CompletionException(failure);
          }
          return Optional.ofNullable(result);
        });
  }

  Optional<TopicDescription> describe(String topic) {
    return await(lookUp(topic), describing(topic));
  }

  static String describing(String topic) {
    return "describe topic " + topic + " (Describe)";
  }

  Optional<TopicLife> life(String topic) {
    return describe(topic).map(TopicLife::of);
  }

  TopicConfig config(String topic) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    Map<ConfigResource, Config> found =
        await(
            admin().describeConfigs(List.of(resource)).all(),
            "read the settings of topic " + topic + " (DescribeConfigs)");
    return new TopicConfig(topic, found.values().iterator().next());
  }

  Map<Partition, Extent> extents(TopicLife topic) {
    var starts = offsets(topic, OffsetSpec.earliest());
    var extents = new HashMap<Partition, Extent>();
    offsets(topic, OffsetSpec.latest())
        .forEach((partition, end) ->
            extents.put(
                topic.partition(partition.partition()),
                new Extent(starts.getOrDefault(partition, 0L), end)));
    return extents;
  }

  Map<Partition, Long> offsetsAt(TopicLife topic, Instant time) {
    return offsets(topic, OffsetSpec.forTimestamp(Math.max(0, time.toEpochMilli())))
        .entrySet()
        .stream()
        .filter(first -> first.getValue() >= 0)
        .collect(toMap(first -> topic.partition(first.getKey().partition()), Map.Entry::getValue));
  }

  Map<TopicPartition, Long> offsets(TopicLife topic, OffsetSpec spec) {
    var wanted = topic.topicPartitions().stream().collect(toMap(p -> p, _ -> spec));
    var listing =
        admin().listOffsets(wanted, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED));
    return await(listing.all(), describing(topic.name())).entrySet().stream()
        .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
  }

  /// Kafka's client retries a refused connection until its timeout. A second without any connection
  /// is reason enough to give up, and lets ingestion answer promptly.
  <T extends @Nullable Object> T await(Future<T> call, String action) {
    for (int unconnected = 0; unconnected < GLANCES_WITHOUT_CONNECTION; ) {
      try {
        var answer = call.get(GLANCE_MILLIS, MILLISECONDS);
        hasAnswered = true;
        return answer;
      } catch (TimeoutException _) {
        unconnected = hasAnswered && !isConnected() ? unconnected + 1 : 0;
      } catch (ExecutionException e) {
        throw Failures.of(e, settings, action);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw Failures.outage("interrupted while trying to " + action);
      }
    }
    throw Failures.silent(settings);
  }

  private boolean isConnected() {
    return admin().metrics().values().stream()
        .filter(metric -> metric.metricName().name().equals("connection-count"))
        .allMatch(metric -> ((Number) metric.metricValue()).intValue() > 0);
  }

  /// Fails the calls under way, and has later ones made by a new client.
  synchronized void renew() {
    close();
    admin = null;
  }

  @Override
  public synchronized void close() {
    if (admin != null) {
      admin.close(Duration.ofMillis(GLANCE_MILLIS));
    }
  }
}
