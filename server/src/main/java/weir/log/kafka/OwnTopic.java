package weir.log.kafka;

/// One of Weir's topics, found fit to append to.
record OwnTopic(TopicLife life, int messageLimit, int minInSync, boolean createdByWeir) {}
