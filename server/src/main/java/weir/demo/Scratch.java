package weir.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/// A private temporary folder with the demo's pipeline file. Closing removes it.
public record Scratch(Path folder) implements AutoCloseable {
  public static Scratch create() throws IOException {
    return new Scratch(Files.createTempDirectory("weir-demo-"));
  }

  public Path data() {
    return folder.resolve("data");
  }

  /// Writes the pipeline file, with its deliveries going to `api`.
  public Path pipeline(URI api) throws IOException {
    var text =
        Resources.toString(Resources.getResource(Scratch.class, "/demo/pipeline.yaml"), UTF_8);
    return Files.writeString(
        folder.resolve("pipeline.yaml"), text.replace("http://slow-api", api.toString()));
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
