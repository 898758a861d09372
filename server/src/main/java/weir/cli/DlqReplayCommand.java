package weir.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.format.RawJson;
import weir.value.Json;

@Command(
    name = "replay",
    description = {
      "Send open dead letters through the stage that failed again, under today's rules.",
      "Waits for the outcome. Exits 3 if any failed again."
    },
    footer = {
      "",
      "Examples:",
      "  weir dlq replay --source orders --code cast_failed --dry-run",
      "  weir dlq replay --all --rate 500/s"
    })
final class DlqReplayCommand implements Callable<Integer> {
  private static final Duration ASK_EVERY = Duration.ofMillis(250);

  @Mixin DlqSelection selection = new DlqSelection();

  @Option(
      names = "--rate",
      paramLabel = "RATE",
      description = "At most this fast, such as 100/s. Default: no limit.")
  @Nullable String rate;

  @Option(names = "--dry-run", description = "Only say how many would resolve.")
  boolean dryRun;

  @Option(
      names = "--no-wait",
      description = "Return once the replay has begun. It goes on by itself.")
  boolean noWait;

  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException, InterruptedException {
    format.isTable();
    var order = selection.toJson();
    order.putAll(Json.object("rate", rate, "dryRun", dryRun));
    var reply = client.post(new Route("/api/dead-letters/replay"), Json.write(order));
    long selected = reply.get("selected").count();
    if (dryRun) {
      format.say(
          reply,
          "%s selected: %s would resolve, %s would fail again. Nothing was changed.",
          selected,
          reply.get("wouldResolve").count(),
          reply.get("wouldFail").count());
      return Exit.DONE;
    }
    if (noWait) {
      format.say(reply, "%s selected, and being replayed.", selected);
      return Exit.DONE;
    }
    var end =
        follow(
            new Route("/api/dead-letters/replays").slash(reply.get("replayId").text()), selected);
    long resolved = end.get("resolved").count();
    long failed = end.get("failed").count();
    format.say(
        Json.write(Json.object("selected", selected, "resolved", resolved, "failed", failed)),
        "%s selected: %s resolved, %s failed again.",
        selected,
        resolved,
        failed);
    return failed > 0 ? Exit.NEEDS_ATTENTION : Exit.DONE;
  }

  private RawJson follow(Route replay, long selected) throws IOException, InterruptedException {
    try (var progress = new Progress(selected)) {
      for (long left = selected; ; Thread.sleep(ASK_EVERY)) {
        var state = client.get(replay);
        progress.advance(left - state.get("replaying").count());
        left = state.get("replaying").count();
        if (left == 0) {
          return state;
        }
      }
    } catch (Client.Unreachable lost) {
      throw new IOException(
          lost.getMessage()
              + "\nThe replay goes on whenever Weir runs. `weir dlq list --state replaying` shows what is left.",
          lost);
    }
  }
}
