package weir.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.fault.Problem;
import weir.format.RawJson;
import weir.value.Json;

@Command(
    name = "delete",
    description =
        "Delete a source's records for good, with their dead letters' originals, latest and cached pages.",
    footer = {
      "",
      "Examples:",
      "  weir delete customers --where 'email = \"a@example.com\"' --dry-run",
      "  weir delete orders --batch import-7"
    })
final class DeleteCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SOURCE", description = "The source's name.")
  String source = "";

  @Option(names = "--where", paramLabel = "CONDITION", description = "The records that meet this.")
  @Nullable String where;

  @Option(names = "--batch", paramLabel = "NAME", description = "The records of this batch.")
  @Nullable String batch;

  @Option(names = "--all", description = "All of the source's records.")
  boolean all;

  @Option(names = "--dry-run", description = "Only say how many would go.")
  boolean dryRun;

  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    format.isTable();
    if (Stream.of(where != null, batch != null, all).filter(given -> given).count() != 1) {
      throw Problem.badParameter("all", "Give exactly one of --where, --batch and --all.");
    }
    var reply =
        client.post(
            new Route("/api/deletions"),
            Json.write(
                Json.object(
                    "source", source, "where", where, "batch", batch, "all", all, "dryRun",
                    dryRun)));
    long deleted = reply.get("deleted").count();
    if (dryRun) {
      format.say(reply, "%s would be deleted. Nothing was changed.", deleted);
    } else if (reply.get("logClearBy").isNull()) {
      format.say(
          reply,
          "%s deleted. The topics keep their copies because of: %s.",
          deleted,
          reply.get("blockedBy").items().stream().map(RawJson::text).collect(joining(", ")));
    } else {
      format.say(
          reply,
          "%s deleted. The topics' copies will be gone by %s.",
          deleted,
          reply.get("logClearBy").text());
    }
    return Exit.DONE;
  }
}
