package weir.log.kafka;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import weir.record.Partition;

/// A topic between its creation and its deletion.
record TopicLife(String name, String id, int partitions) {
  static TopicLife of(TopicDescription topic) {
    return new TopicLife(topic.name(), String.valueOf(topic.topicId()), topic.partitions().size());
  }

  Partition partition(int number) {
    return new Partition(id, number);
  }

  List<TopicPartition> topicPartitions() {
    return IntStream.range(0, partitions).mapToObj(n -> new TopicPartition(name, n)).toList();
  }
}
