package weir.serve;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.InstantSource;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.demo.Scratch;
import weir.demo.SlowApi;
import weir.demo.Traffic;

/// `weir demo`. It takes none of `serve`'s settings, so no variable can point it at real servers.
@Command(
    name = "demo",
    description = "Run a pipeline with live sample traffic, in a scratch folder.",
    footer = {"", "All servers are embedded, and the folder is removed when the demo stops."})
public final class DemoCommand implements Callable<Integer> {
  @Option(
      names = "--port",
      paramLabel = "N",
      description = "HTTP port; 0 takes a free one. Default: 8080.")
  int port = 8080;

  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException, InterruptedException {
    var options = new ServeOptions();
    options.port = port;
    options.logLevel = ServeOptions.LogLevel.ERROR;
    Preflight.misuse(options)
        .ifPresent(misuse -> {
          throw new ParameterException(requireNonNull(spec).commandLine(), misuse);
        });

    var running = new Closer();
    var scratch = running.add(Scratch.create());
    options.data = scratch.data();
    options.pipeline = scratch.pipeline(running.add(new SlowApi()).url());
    // Until the node has started, nothing else would remove the folder on Ctrl-C.
    var abandoning = new Thread(running::close);
    Runtime.getRuntime().addShutdownHook(abandoning);
    var address = Lifetime.start(options, running);
    Runtime.getRuntime().removeShutdownHook(abandoning);
    running.add(Traffic.start(address, InstantSource.system()));
    System.out.printf(
        """
        Weir is ready at %s
          Console: %<s/
          Sensors, a shop and its logs are sending sample records.
          Ctrl-C stops the demo and removes %s
        """,
        address, scratch.folder());
    Thread.currentThread().join();
    return 0;
  }
}
