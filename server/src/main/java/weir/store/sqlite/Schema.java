package weir.store.sqlite;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import weir.fault.BadSetup;

/// Lays out a new file, and refuses one that this Weir cannot use.
final class Schema {
  private static final int FORMAT = 1;

  /// "Weir" in ASCII.
  private static final int APPLICATION_ID = 0x57656972;

  private static final String TABLES =
      """
      create table records (
        source text not null,
        at integer not null,
        id text not null,
        kind integer not null,
        batch text,
        details blob not null,
        payload text not null,
        primary key (source, at, id)
      ) without rowid;
      create unique index foreign_ids on records (kind, id, source) where kind > 0;
      create table terms (
        field integer not null,
        term integer not null,
        at integer not null,
        id text not null,
        primary key (field, term, at, id)
      ) without rowid;
      create table about (name text primary key, value text not null) without rowid;
      """;

  private Schema() {}

  /// Returns the store's identity.
  static String prepare(Session session, Path file) throws SQLException {
    if (number(session, "select count(*) from sqlite_schema") == 0) {
      // Rows over a quarter of a page spill into pages of their own, so pages are large.
      session.run("pragma page_size = 16384; begin immediate;" + TABLES);
      session.update(
          "insert into about values ('identity', ?), ('indexes', '')",
          UUID.randomUUID().toString());
      session.run(
          "pragma application_id = %d; pragma user_version = %d; commit"
              .formatted(APPLICATION_ID, FORMAT));
    }
    if (number(session, "pragma application_id") != APPLICATION_ID) {
      throw notAStore(file);
    }
    long format = number(session, "pragma user_version");
    if (format > FORMAT) {
      throw new BadSetup(
          "%s has format %d, and this Weir reads up to %d. Use a newer Weir."
              .formatted(file, format, FORMAT));
    }
    session.run("pragma journal_mode = wal");
    return session
        .list("select value from about where name = 'identity'", List.of(), row -> row.getString(1))
        .getFirst();
  }

  static BadSetup notAStore(Path file) {
    return new BadSetup(file + " is not a Weir record store. Move it, or use another folder.");
  }

  private static long number(Session session, String sql) throws SQLException {
    return session.list(sql, List.of(), row -> row.getLong(1)).getFirst();
  }
}
