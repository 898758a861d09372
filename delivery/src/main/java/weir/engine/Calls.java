package weir.engine;

/// A tally of calls that were made, failed ones included.
///
/// @param records how many all of them carried
/// @param largest how many the fullest one carried
public record Calls(long single, long bulk, long records, int largest) {
  public static final Calls NONE = new Calls(0, 0, 0, 0);

  static Calls one(int records) {
    return records == 1 ? new Calls(1, 0, 1, 1) : new Calls(0, 1, records, records);
  }

  public Calls plus(Calls other) {
    return new Calls(
        single + other.single,
        bulk + other.bulk,
        records + other.records,
        Math.max(largest, other.largest));
  }
}
