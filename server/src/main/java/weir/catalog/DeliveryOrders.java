package weir.catalog;

import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import weir.record.Partition;

/// What each delivery is told to do, and which node does it.
public final class DeliveryOrders {
  /// The orders for one delivery.
  ///
  /// @param generation rises when its positions are set by anyone but its owner
  /// @param nudges rises with each order that ends a back-off
  /// @param skipId the record that the last such order gave up, if it did
  /// @param heartbeat by the owner's clock
  public record Orders(
      long generation,
      boolean paused,
      long nudges,
      @Nullable String skipId,
      @Nullable String owner,
      Instant heartbeat) {}

  private final Database database;

  DeliveryOrders(Database database) {
    this.database = database;
  }

  /// By name. Deliveries that have left the pipeline are still among them.
  public Map<String, Orders> all() {
    return database.read(sql ->
        sql.select(
                "select name, generation, paused, nudges, skip_id, owner, heartbeat from deliveries")
            .map((row, _) ->
                Map.entry(
                    row.getString("name"),
                    new Orders(
                        row.getLong("generation"),
                        row.getInt("paused") == 1,
                        row.getLong("nudges"),
                        row.getString("skip_id"),
                        row.getString("owner"),
                        Instant.ofEpochMilli(row.getLong("heartbeat")))))
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  /// Starts a delivery afresh at `positions`, in the caller's transaction. Its dead letters stay,
  /// and so does their count.
  static void enrol(Handle sql, String name, Map<Partition, Long> positions, Instant now) {
    sql.execute(
        """
        insert into deliveries as d values (?, 1, 0, 0, null, null, ?, 0, 0, 0, 0, null)
        on conflict (name) do update set generation = d.generation + 1, paused = 0,
          heartbeat = excluded.heartbeat, delivered = 0, empty = 0, lost = 0, report = null
        """,
        name,
        now.toEpochMilli());
    sql.execute("delete from delivery_positions where name = ?", name);
    positions.forEach((partition, next) ->
        DeliveryProgress.savePlace(sql, name, partition, DeliveryProgress.Place.at(next)));
  }

  /// Moves each partition back to the given offset. None is moved forward.
  public void rewind(String name, Map<Partition, Long> offsets) {
    database.change(sql -> {
      sql.execute("update deliveries set generation = generation + 1 where name = ?", name);
      offsets.forEach((partition, offset) -> moveBack(sql, name, partition, offset));
    });
  }

  private static void moveBack(Handle sql, String name, Partition partition, long offset) {
    sql.execute(
        """
        update delivery_positions set next_offset = ?, fences = ''
        where name = ? and topic_id = ? and part = ? and next_offset > ?
        """,
        offset,
        name,
        partition.topicId(),
        partition.number(),
        offset);
  }

  public void pause(String name) {
    change("update deliveries set paused = 1 where name = ?", name);
  }

  /// For a catalog that was restored, whose deliveries may repeat much.
  public void pauseAll() {
    change("update deliveries set paused = 1");
  }

  public void resume(String name) {
    change(
        "update deliveries set paused = 0, nudges = nudges + 1, skip_id = null where name = ?",
        name);
  }

  public void skip(String name, String id) {
    change("update deliveries set nudges = nudges + 1, skip_id = ? where name = ?", id, name);
  }

  /// Makes `node` the owner, unless the delivery has changed hands or shown life since `seen`.
  public void claim(String name, Orders seen, String node, Instant now) {
    change(
        """
        update deliveries set owner = ?, heartbeat = ?
        where name = ? and coalesce(owner, '') = ? and heartbeat = ?
        """,
        node,
        now.toEpochMilli(),
        name,
        seen.owner == null ? "" : seen.owner,
        seen.heartbeat.toEpochMilli());
  }

  public void beat(String name, String node, Instant now) {
    change(
        "update deliveries set heartbeat = ? where name = ? and owner = ?",
        now.toEpochMilli(),
        name,
        node);
  }

  public void release(String name, String node) {
    change("update deliveries set owner = null where name = ? and owner = ?", name, node);
  }

  private void change(String statement, Object... values) {
    database.change(sql -> sql.execute(statement, values));
  }
}
