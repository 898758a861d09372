package weir.record;

/// One partition of one life of a topic. A topic that is deleted and made again has a new
/// `topicId`, so offsets saved for the old one are never applied to it.
public record Partition(String topicId, int number) {
  public Position at(long offset) {
    return new Position(this, offset);
  }

  @Override
  public String toString() {
    return topicId + ":" + number;
  }
}
