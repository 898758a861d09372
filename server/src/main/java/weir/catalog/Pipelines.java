package weir.catalog;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import weir.record.Partition;
import weir.value.Bytes;

/// Every version of the pipeline file and of its reference tables. Version 0 is the empty pipeline.
public final class Pipelines {
  /// One version.
  ///
  /// @param change what made it, in a few words
  public record Version(
      long number, String yaml, String change, String appliedBy, Instant appliedAt) {}

  /// A reference table's rows as a JSON array, and the version that loaded them.
  public record Table(String name, long version, int rowCount) {}

  private final Database database;

  Pipelines(Database database) {
    this.database = database;
  }

  public long newestVersion() {
    return database.read(Pipelines::newestVersion);
  }

  static long newestVersion(Handle sql) {
    return sql.select("select coalesce(max(version), 0) from pipelines").mapTo(long.class).one();
  }

  public Optional<Version> get(long number) {
    return upTo(number, 1).stream().filter(version -> version.number == number).findFirst();
  }

  /// At most `limit` versions, from `number` backwards.
  public List<Version> upTo(long number, int limit) {
    return database.read(sql ->
        sql.select(
                "select * from pipelines where version <= ? order by version desc limit ?",
                number,
                limit)
            .map((row, _) ->
                new Version(
                    row.getLong("version"),
                    row.getString("yaml"),
                    row.getString("change"),
                    row.getString("applied_by"),
                    Instant.ofEpochMilli(row.getLong("applied_at"))))
            .list());
  }

  /// The tables as they stood at a version.
  public List<Table> tables(long version) {
    return database.read(sql ->
        sql.select(
                """
                select name, version, row_count from reference_tables t where version =
                  (select max(version) from reference_tables where name = t.name and version <= ?)
                order by name
                """,
                version)
            .map((row, _) -> new Table(row.getString(1), row.getLong(2), row.getInt(3)))
            .list());
  }

  /// The table's rows, as a JSON array of objects.
  public Bytes rows(Table table) {
    return database.read(sql ->
        Bytes.of(
            sql.select(
                    "select rows_json from reference_tables where name = ? and version = ?",
                    table.name,
                    table.version)
                .mapTo(byte[].class)
                .one()));
  }

  /// Adds a version, unless someone else has taken its number.
  ///
  /// @param starts the deliveries that begin afresh with it, and where
  public boolean add(Version version, Map<String, Map<Partition, Long>> starts) {
    return database.write(sql -> {
      boolean added = add(sql, version);
      if (added) {
        starts.forEach((name, start) -> DeliveryOrders.enrol(sql, name, start, version.appliedAt));
      }
      return added;
    });
  }

  /// Adds a version that loads a table, unless someone else has taken its number.
  public boolean add(Version version, Table table, Bytes rows) {
    return database.write(sql ->
        add(sql, version)
            && sql.execute(
                    "insert into reference_tables values (?, ?, ?, ?)",
                    table.name,
                    table.version,
                    table.rowCount,
                    rows.toArray())
                == 1);
  }

  private static boolean add(Handle sql, Version version) {
    return sql.execute(
            "insert into pipelines values (?, ?, ?, ?, ?) on conflict do nothing",
            version.number,
            version.yaml,
            version.change,
            version.appliedBy,
            version.appliedAt.toEpochMilli())
        == 1;
  }
}
