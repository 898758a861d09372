package weir.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.format.RawJson;
import weir.value.Bytes;

@Command(
    name = "delivery",
    description = "Watch and steer deliveries to other APIs.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DeliveryCommand.ListAll.class,
      DeliveryCommand.Pause.class,
      DeliveryCommand.Resume.class,
      DeliveryCommand.Skip.class,
      DeliveryCommand.Rewind.class
    })
final class DeliveryCommand {
  private static final Route DELIVERIES = new Route("/api/deliveries");

  static void cells(RawJson delivery, Table table) {
    for (var name :
        List.of(
            "name", "state", "lag", "secondsToDrain", "delivered", "deadLettered", "lastError")) {
      table.put(name, delivery.get(name));
    }
  }

  @Command(name = "list", description = "Print each delivery's state, lag and last error.")
  static final class ListAll implements Callable<Integer> {
    @Mixin FormatOption format = new FormatOption();
    @Mixin Client client = new Client();

    @Override
    public Integer call() throws IOException {
      boolean table = format.isTable();
      FormatOption.print(
          table, client.get(DELIVERIES).get("deliveries").items(), DeliveryCommand::cells);
      return Exit.DONE;
    }
  }

  /// Gives one order, and prints the delivery as it stands afterwards.
  abstract static class Order implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The delivery, as the pipeline file names it.")
    String name = "";

    @Mixin FormatOption format = new FormatOption();
    @Mixin Client client = new Client();

    abstract Route route(Route delivery);

    @Override
    public Integer call() throws IOException {
      boolean table = format.isTable();
      var delivery = client.post(route(DELIVERIES.slash(name)), Bytes.utf8(""));
      FormatOption.print(table, List.of(delivery), DeliveryCommand::cells);
      return Exit.DONE;
    }
  }

  @Command(name = "pause", description = "Start no more calls. Records wait on the log.")
  static final class Pause extends Order {
    @Override
    Route route(Route delivery) {
      return delivery.slash("pause");
    }
  }

  @Command(name = "resume", description = "End a pause, or retry at once during a back-off.")
  static final class Resume extends Order {
    @Override
    Route route(Route delivery) {
      return delivery.slash("resume");
    }
  }

  @Command(name = "skip", description = "Make a dead letter of the record that blocks, and go on.")
  static final class Skip extends Order {
    @Override
    Route route(Route delivery) {
      return delivery.slash("skip");
    }
  }

  @Command(
      name = "rewind",
      description = "Send again what the topic still holds.",
      footer = {
        "",
        "Examples:",
        "  weir delivery rewind crm",
        "  weir delivery rewind crm --to=-2h"
      })
  static final class Rewind extends Order {
    @Option(
        names = "--to",
        paramLabel = "TIME",
        description =
            "ISO 8601, epoch milliseconds or relative (-2h). Default: the oldest message.")
    @Nullable String to;

    @Override
    Route route(Route delivery) {
      return delivery.slash("rewind").with("to", to);
    }
  }
}
