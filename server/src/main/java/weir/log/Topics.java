package weir.log;

/// The public names of Weir's topics and of the group that processes them.
public final class Topics {
  public static final String RAW = "raw-data-ingested";
  public static final String DEAD_LETTERS = "processing-dlq";
  public static final String PROCESSED = "processed-data";
  public static final String PROCESSING_GROUP = "processing-service";

  private Topics() {}
}
