package weir.catalog;

import com.google.common.base.Splitter;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The API keys, each known only by the hash of its secret.
public final class ApiKeys {
  public record Key(
      String name,
      String secretHash,
      List<String> scopes,
      @Nullable String sourcePattern,
      Instant createdAt,
      boolean revoked) {}

  private final Database database;

  ApiKeys(Database database) {
    this.database = database;
  }

  /// Revoked ones too, oldest first.
  public List<Key> all() {
    return database.read(sql ->
        sql.select("select * from api_keys order by created_at, name")
            .map((row, _) ->
                new Key(
                    row.getString("name"),
                    row.getString("secret_hash"),
                    Splitter.on(',').splitToList(row.getString("scopes")),
                    row.getString("source_pattern"),
                    Instant.ofEpochMilli(row.getLong("created_at")),
                    row.getObject("revoked_at") != null))
            .list());
  }

  /// Adds a key, unless one in use has its name.
  public boolean add(Key key) {
    return database.write(sql ->
        sql.createUpdate("insert into api_keys values (?, ?, ?, ?, ?, null) on conflict do nothing")
                .bind(0, key.name)
                .bind(1, key.secretHash)
                .bind(2, String.join(",", key.scopes))
                .bind(3, key.sourcePattern)
                .bind(4, key.createdAt.toEpochMilli())
                .execute()
            == 1);
  }

  /// Returns whether a key in use had that name.
  public boolean revoke(String name, Instant now) {
    return database.write(sql ->
        sql.execute(
                "update api_keys set revoked_at = ? where name = ? and revoked_at is null",
                now.toEpochMilli(),
                name)
            == 1);
  }
}
