package weir.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.value.Json;

@Command(
    name = "keys",
    description = "Make, list and revoke API keys.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {KeysCommand.Create.class, KeysCommand.ListAll.class, KeysCommand.Revoke.class})
final class KeysCommand {
  private static final Route KEYS = new Route("/api/keys");

  @Command(
      name = "create",
      description = {
        "Make a key, and print it this once.",
        "From the first key on, every caller needs one."
      },
      footer = {
        "",
        "Example:",
        "  KEY=$(weir keys create hall --scope ingest --source 'sensor-*')"
      })
  static final class Create implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "Shown wherever Weir says who did something.")
    String name = "";

    @Option(
        names = "--scope",
        paramLabel = "SCOPE",
        required = true,
        split = ",",
        description = "ingest, read, raw or admin. May repeat.")
    List<String> scopes = new ArrayList<>();

    @Option(
        names = "--source",
        paramLabel = "PATTERN",
        description = "The sources that it is for. Default: all.")
    @Nullable String source;

    @Mixin Client client = new Client();

    @Override
    public Integer call() throws IOException {
      Output.line(
          client
              .post(KEYS, Json.write(Json.object("name", name, "scopes", scopes, "source", source)))
              .get("key")
              .text());
      return Exit.DONE;
    }
  }

  @Command(name = "list", description = "Print the keys, without their secrets.")
  static final class ListAll implements Callable<Integer> {
    @Mixin FormatOption format = new FormatOption();
    @Mixin Client client = new Client();

    @Override
    public Integer call() throws IOException {
      FormatOption.print(
          format.isTable(),
          client.get(KEYS).get("keys").items(),
          Table.members("name", "scopes", "source", "createdAt", "revoked"));
      return Exit.DONE;
    }
  }

  @Command(name = "revoke", description = "End a key, on every node.")
  static final class Revoke implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The key's name.")
    String name = "";

    @Mixin Client client = new Client();

    @Override
    public Integer call() throws IOException {
      client.send("DELETE", KEYS.slash(name), Map.of(), null);
      Terminal.tell("Revoked " + Terminal.plain(name) + ".");
      return Exit.DONE;
    }
  }
}
