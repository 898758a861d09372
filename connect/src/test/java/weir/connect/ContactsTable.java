package weir.connect;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.awaitility.Awaitility;
import weir.testing.RealServers;

/// A table in a new Postgres database, for Debezium to follow.
final class ContactsTable implements AutoCloseable {
  static final String TOPIC = "pg.public.contacts";

  private final URI url = URI.create(RealServers.postgres());
  private final String database = url.getPath().substring(1);
  private final Connection connection;

  ContactsTable() throws SQLException {
    var jdbc = "jdbc:postgresql://" + url.getHost() + ":" + url.getPort() + url.getPath();
    connection = DriverManager.getConnection(jdbc, url.getUserInfo(), "");
    run("create table contacts (id bigint primary key, name text not null)");
  }

  Map<String, String> debezium() {
    return Map.of(
        "connector.class",
        "io.debezium.connector.postgresql.PostgresConnector",
        "database.hostname",
        url.getHost(),
        "database.port",
        Integer.toString(url.getPort()),
        "database.user",
        url.getUserInfo(),
        "database.password",
        "",
        "database.dbname",
        database,
        "plugin.name",
        "pgoutput",
        "slot.name",
        database,
        "topic.prefix",
        "pg");
  }

  void run(String... statements) throws SQLException {
    for (var sql : statements) {
      try (var statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }
  }

  Map<Long, String> namesById() throws SQLException {
    var names = new HashMap<Long, String>();
    try (var statement = connection.createStatement();
        var rows = statement.executeQuery("select id, name from contacts")) {
      while (rows.next()) {
        names.put(rows.getLong(1), rows.getString(2));
      }
    }
    return names;
  }

  /// A slot that stayed would keep the server's WAL for ever. It can go once Debezium has let go.
  @Override
  public void close() throws SQLException {
    try (connection) {
      Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .untilAsserted(() ->
              run(
                  "select pg_drop_replication_slot(slot_name) from pg_replication_slots"
                      + " where database = current_database()"));
    }
  }
}
