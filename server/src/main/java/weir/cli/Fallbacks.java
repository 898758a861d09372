package weir.cli;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/// Gives an option that is not on the command line its value: from a `WEIR_*` variable, else from
/// the config file.
final class Fallbacks implements IDefaultValueProvider {
  static final String CONFIG = "--config";

  /// These choose what to destroy, which a value meant for another command must not do.
  private static final Set<String> TYPED_ONLY =
      Set.of("delete--all", "delete--where", "delete--batch", "discard--all");

  private final Map<String, String> environment;
  private final Map<String, String> config;
  private final Map<ArgSpec, String> origins = new HashMap<>();

  private Fallbacks(Map<String, String> environment, Map<String, String> config) {
    this.environment = environment;
    this.config = config;
  }

  static Fallbacks read(CommandLine line, Map<String, String> environment, String... args) {
    // The file is needed before parsing, since parsing asks for the defaults.
    var file = environment.getOrDefault("WEIR_CONFIG", "");
    for (int i = 0; i < args.length && !args[i].equals("--"); i++) {
      if (args[i].equals(CONFIG) && i + 1 < args.length) {
        file = args[i + 1];
      } else if (args[i].startsWith(CONFIG + "=")) {
        file = args[i].substring(CONFIG.length() + 1);
      }
    }
    return new Fallbacks(
        environment, file.isEmpty() ? Map.of() : ConfigFile.read(Path.of(file), line));
  }

  @Override
  public @Nullable String defaultValue(ArgSpec arg) {
    if (!(arg instanceof OptionSpec option) || option.usageHelp() || option.versionHelp()) {
      return null;
    }
    var name = option.longestName().substring(2);
    if (TYPED_ONLY.contains(option.command().name().concat(option.longestName()))) {
      return null;
    }
    var variable = "WEIR_".concat(name.replace('-', '_').toUpperCase(Locale.ROOT));
    var value = environment.getOrDefault(variable, "");
    if (!value.isEmpty()) {
      origins.put(arg, variable);
      return value;
    }
    if (config.containsKey(name)) {
      origins.put(arg, "the config file");
    }
    return config.get(name);
  }

  /// Where the value of `arg` came from, if it was not typed.
  @Nullable String origin(ArgSpec arg) {
    return arg.originalStringValues().isEmpty() ? origins.get(arg) : null;
  }
}
