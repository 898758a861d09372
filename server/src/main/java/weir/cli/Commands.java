package weir.cli;

import java.util.List;
import java.util.function.Supplier;
import weir.serve.DemoCommand;
import weir.serve.ServeCommand;

/// Every command, in the order of `weir --help`.
final class Commands {
  record Entry(String name, Supplier<Object> create) {}

  // Lambdas, because a constructor reference would load its class even if the command is not run.
  static final List<Entry> ALL =
      List.of(
          new Entry("serve", () -> new ServeCommand()),
          new Entry("demo", () -> new DemoCommand()),
          new Entry("ingest", () -> new IngestCommand()),
          new Entry("query", () -> new QueryCommand()),
          new Entry("aggregate", () -> new AggregateCommand()),
          new Entry("fields", () -> new FieldsCommand()),
          new Entry("tail", () -> new TailCommand()),
          new Entry("latest", () -> new LatestCommand()),
          new Entry("status", () -> new StatusCommand()),
          new Entry("check", () -> new CheckCommand()),
          new Entry("try", () -> new TryCommand()),
          new Entry("apply", () -> new ApplyCommand()),
          new Entry("lookup", () -> new LookupCommand()),
          new Entry("dlq", () -> new DlqCommand()),
          new Entry("delivery", () -> new DeliveryCommand()),
          new Entry("delete", () -> new DeleteCommand()),
          new Entry("keys", () -> new KeysCommand()),
          new Entry("backup", () -> new BackupCommand()),
          new Entry("restore", () -> new RestoreCommand()),
          new Entry("completion", () -> new CompletionCommand()));

  private Commands() {}

  /// The command that `args` start with, or all of them. Reading a command's options takes time.
  static List<Entry> neededFor(String... args) {
    if (args.length == 1 && (args[0].equals("--version") || args[0].equals("-V"))) {
      return List.of();
    }
    for (var entry : ALL) {
      if (args.length > 0 && entry.name().equals(args[0])) {
        return List.of(entry);
      }
    }
    return ALL;
  }
}
