package weir.cli;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.backup.ArchiveReader;
import weir.fault.BadSetup;
import weir.serve.Restore;
import weir.value.Json;

@Command(
    name = "restore",
    description = "Fill an empty data folder from a backup, with deliveries paused.",
    footer = {
      "",
      "It needs no running Weir. Example:",
      "  weir restore weir.tar.gz --data restored && weir serve --data restored"
    })
final class RestoreCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "What `weir backup` wrote, or - for stdin.")
  Path file = Path.of("");

  @Option(
      names = "--data",
      paramLabel = "DIR",
      required = true,
      description = "A folder that is empty or missing.")
  Path data = Path.of("");

  @Mixin FormatOption format = new FormatOption();

  @Override
  public Integer call() throws IOException {
    var takenAt = restore();
    format.say(
        Json.write(Json.object("data", data.toString(), "takenAt", takenAt)),
        "Restored %s, as of %s.",
        data,
        takenAt);
    Terminal.tell(
        "Give `weir serve` the same --data. Each delivery is paused until `weir delivery resume NAME`.");
    return Exit.DONE;
  }

  private Instant restore() {
    boolean piped = file.toString().equals("-");
    if (!piped && Files.isDirectory(file)) {
      throw new BadSetup(file + " is a folder. Name the file that `weir backup` wrote.");
    }
    try (var in = piped ? System.in : new FileInputStream(file.toFile())) {
      var archive = new ArchiveReader(in, piped ? "The input" : file.toString());
      try (var progress = new Progress(archive.manifest().bytes())) {
        Restore.into(data, archive, progress::advance);
      }
      return archive.manifest().takenAt();
    } catch (IOException failure) {
      throw new BadSetup("Cannot read " + failure.getMessage() + ".", failure);
    }
  }
}
