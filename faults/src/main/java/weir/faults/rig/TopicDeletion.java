package weir.faults.rig;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import weir.faults.traffic.Patience;
import weir.faults.traffic.Traffic;
import weir.log.Topics;

/// Deletes one of Weir's topics, which Weir then has to make again.
///
/// No promise covers what a deleted topic held unread, so the traffic rests first. It goes on as
/// soon as the old topic has gone.
public final class TopicDeletion {
  private TopicDeletion() {}

  public static void addTo(Rig rig, String brokers, Traffic traffic) {
    for (var topic : List.of(Topics.RAW, Topics.PROCESSED, Topics.DEAD_LETTERS)) {
      Fault.Action begin =
          () -> {
            traffic.rest();
            if (topic.equals(Topics.RAW)) {
              traffic.witnessLog();
            }
            delete(brokers, topic);
            traffic.resume();
          };
      rig.add(new Fault(Fault.Kind.RECREATE_TOPIC, topic, begin, Fault.Action.NOTHING));
    }
  }

  private static void delete(String brokers, String topic)
      throws IOException, InterruptedException {
    try (var admin = Admin.create(Map.<String, Object>of("bootstrap.servers", brokers))) {
      var old = idOf(admin, topic).orElseThrow();
      admin
          .deleteTopics(org.apache.kafka.common.TopicCollection.ofTopicIds(List.of(old)))
          .all()
          .get();
      Patience.until("the topic has gone", () -> !idOf(admin, topic).equals(Optional.of(old)));
    } catch (java.util.concurrent.ExecutionException failure) {
      throw new IOException(failure);
    }
  }

  private static Optional<Uuid> idOf(Admin admin, String topic) throws InterruptedException {
    try {
      return admin.describeTopics(List.of(topic)).allTopicNames().get().values().stream()
          .map(TopicDescription::topicId)
          .findAny();
    } catch (java.util.concurrent.ExecutionException failure) {
      if (failure.getCause() instanceof UnknownTopicOrPartitionException) {
        return Optional.empty();
      }
      throw new IllegalStateException(failure);
    }
  }
}
