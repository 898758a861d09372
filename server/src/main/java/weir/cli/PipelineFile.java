package weir.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import weir.fault.Problem;
import weir.value.Bytes;

/// A pipeline file that the user named.
record PipelineFile(Path path) {
  Bytes bytes() throws IOException {
    try {
      return Bytes.of(Files.readAllBytes(path));
    } catch (IOException failure) {
      throw new IOException(Failures.unreadable(path, failure), failure);
    }
  }

  /// Puts the file's name before each mistake that the server found in it, as editors expect.
  Problem located(Problem problem) {
    return problem.code().equals("bad_pipeline")
        ? new Problem(
            problem.status(),
            problem.code(),
            problem
                .detail()
                .replaceAll(
                    "(?m)^Line (\\d+):", Matcher.quoteReplacement(path.toString()) + ":$1:"))
        : problem;
  }
}
