package weir.catalog;

import java.util.UUID;

/// The catalog's tables, each behind the class that owns it. All of them block, are safe to share
/// between threads, and throw [weir.fault.Outage] while the database is away.
public final class Catalog implements AutoCloseable {
  private final Database database;
  private final String id;
  private final Ledger ledger;
  private final Sources sources;

  public Catalog(Database database) {
    this.database = database;
    this.ledger = new Ledger(database);
    this.sources = new Sources(database);
    this.id = facts().establish("catalog-id", UUID.randomUUID().toString());
  }

  /// A random name that this catalog got when it was made.
  public String id() {
    return id;
  }

  /// For a restored copy, from its next opening. Its versions will come round again with other
  /// records, so it must not find the pages that were cached for the original.
  public void takeNewId() {
    facts().put("catalog-id", UUID.randomUUID().toString());
  }

  public Database database() {
    return database;
  }

  public Facts facts() {
    return new Facts(database);
  }

  public Ledger ledger() {
    return ledger;
  }

  public Sources sources() {
    return sources;
  }

  public DeadLetters deadLetters() {
    return new DeadLetters(database);
  }

  public IdempotencyKeys idempotencyKeys() {
    return new IdempotencyKeys(database);
  }

  public DeadLetterQueries deadLetterQueries() {
    return new DeadLetterQueries(database);
  }

  public DeadLetterChanges deadLetterChanges() {
    return new DeadLetterChanges(database);
  }

  public Deletions deletions() {
    return new Deletions(database);
  }

  public Removals removals() {
    return new Removals(database);
  }

  public Tombstones tombstones() {
    return new Tombstones(database);
  }

  public Pipelines pipelines() {
    return new Pipelines(database);
  }

  public DeliveryOrders deliveryOrders() {
    return new DeliveryOrders(database);
  }

  public DeliveryProgress deliveryProgress() {
    return new DeliveryProgress(database);
  }

  public ApiKeys apiKeys() {
    return new ApiKeys(database);
  }

  /// Returns if the database answers.
  public void check() {
    facts().get("catalog-id");
  }

  @Override
  public void close() {
    database.close();
  }
}
