package weir.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weir.fault.Problem;

@Command(
    name = "apply",
    description = {
      "Make a pipeline file the rules of every node, without a restart.",
      "A file with any mistake is refused whole."
    },
    footer = {"", "Example:", "  weir apply pipeline.yaml"})
final class ApplyCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The pipeline file.")
  Path path = Path.of("");

  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    format.isTable();
    var file = new PipelineFile(path);
    try {
      var reply =
          client.send(
              "PUT",
              new Route("/api/pipeline"),
              Map.of("Content-Type", "application/yaml"),
              file.bytes());
      format.say(
          reply,
          reply.get("changed").isTrue()
              ? "Applied as version %s."
              : "No change: this is version %s.",
          reply.get("version").text());
      return Exit.DONE;
    } catch (Problem problem) {
      throw file.located(problem);
    }
  }
}
