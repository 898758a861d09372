package weir.serve;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/// `weir serve`.
@Command(
    name = "serve",
    description = "Run the pipeline, or some of its roles.",
    footer = {
      "",
      "Each server that is not given runs embedded. Examples:",
      "  weir serve",
      "  weir serve --pipeline pipeline.yaml --kafka-port 9092",
      "  weir serve --roles processing --kafka k1:9092 \\",
      "      --mongodb mongodb://db --postgres postgresql://weir@pg/weir"
    })
public final class ServeCommand implements Callable<Integer> {
  @Mixin ServeOptions options = new ServeOptions();
  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() throws InterruptedException {
    Preflight.misuse(options)
        .ifPresent(misuse -> {
          throw new ParameterException(requireNonNull(spec).commandLine(), misuse);
        });
    var address = Lifetime.start(options);
    System.out.println(greeting(address));
    Thread.currentThread().join();
    return 0;
  }

  private String greeting(URI address) {
    var lines = new ArrayList<>(List.of("Weir is ready at " + address));
    if (options.runs(Role.QUERY)) {
      lines.add("  Console: " + address + "/");
    }
    if (options.runs(Role.INGESTION)) {
      var key = options.adminKey == null ? "" : "-H \"Authorization: Bearer $WEIR_ADMIN_KEY\" ";
      lines.add(
          "  Try:     curl "
              + key
              + "-d '{\"source\":\"hello\",\"payload\":{\"n\":1}}' "
              + address
              + "/api/ingestion");
    }
    return String.join("\n", lines);
  }
}
