package weir.catalog;

import java.util.Optional;

/// Single named values that describe the whole installation.
public final class Facts {
  private final Database database;

  Facts(Database database) {
    this.database = database;
  }

  public Optional<String> get(String name) {
    return database.read(sql ->
        sql.select("select value from facts where name = ?", name).mapTo(String.class).findOne());
  }

  public void put(String name, String value) {
    database.change(sql ->
        sql.execute(
            "insert into facts values (?, ?) on conflict (name) do update set value = excluded.value",
            name,
            value));
  }

  /// The value that stands: `proposed`, unless there was one before.
  public String establish(String name, String proposed) {
    return get(name)
        .orElseGet(() -> {
          database.change(sql ->
              sql.execute(
                  "insert into facts values (?, ?) on conflict do nothing", name, proposed));
          return get(name).orElseThrow();
        });
  }
}
