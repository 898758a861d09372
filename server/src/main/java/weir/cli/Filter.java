package weir.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The options that choose among a source's records.
final class Filter {
  static final String WHERE =
      "A condition on the payload, such as 'celsius > 20 and room = \"hall\"'.";

  @Option(names = "--where", paramLabel = "CONDITION", description = WHERE)
  @Nullable String where;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "From this time on: ISO 8601, epoch milliseconds, or relative, as in -24h.")
  @Nullable String from;

  @Option(names = "--to", paramLabel = "TIME", description = "Before this time.")
  @Nullable String to;

  @Option(
      names = "--time",
      paramLabel = "FIELD",
      description = "The payload field that --from and --to go by, in place of the source's clock.")
  @Nullable String time;

  Route applyTo(Route route) {
    return route.with("where", where).with("from", from).with("to", to).with("time", time);
  }
}
