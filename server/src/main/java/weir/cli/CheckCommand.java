package weir.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import weir.format.TextFiles;
import weir.rules.Pipeline;

@Command(
    name = "check",
    description = {
      "Report every mistake in a pipeline file, with its line.",
      "It needs no running Weir, so it cannot tell whether secrets and tables exist."
    },
    footer = {"", "Example:", "  weir check pipeline.yaml && weir apply pipeline.yaml"})
final class CheckCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The pipeline file.")
  Path file = Path.of("");

  @Override
  public Integer call() throws IOException {
    var mistakes = Pipeline.check(TextFiles.decode(new PipelineFile(file).bytes()));
    mistakes.forEach(mistake -> Terminal.tell(Terminal.plain(file + ":" + mistake)));
    if (mistakes.isEmpty()) {
      Terminal.tell(Terminal.plain(file + ": no mistakes."));
    }
    return mistakes.isEmpty() ? Exit.DONE : Exit.FAILED;
  }
}
