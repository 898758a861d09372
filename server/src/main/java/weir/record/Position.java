package weir.record;

/// Where a message is on the log.
public record Position(Partition partition, long offset) {
  @Override
  public String toString() {
    return partition + ":" + offset;
  }
}
