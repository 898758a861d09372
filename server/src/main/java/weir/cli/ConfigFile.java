package weir.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import weir.settings.Suggestions;

/// Reads lines of `option = value`. One file can serve every command, so a line is a mistake only
/// if no command has that option.
final class ConfigFile {
  private static final Pattern LINE =
      Pattern.compile("(?:--)?([\\w.-]+)\\s*[=:]\\s*(?:\"(.*)\"|'(.*)'|(.*))");

  private ConfigFile() {}

  /// @throws ParameterException with every mistake in the file
  static Map<String, String> read(Path file, CommandLine command) {
    var values = new HashMap<String, String>();
    var mistakes = new ArrayList<String>();
    var known = optionsOf(command);
    boolean knowsAll = false;
    int number = 0;
    for (var raw : content(file, command).lines().toList()) {
      var where = file + ", line " + ++number + ": ";
      var text = raw.strip();
      if (text.isEmpty() || text.startsWith("#")) {
        continue;
      }
      var line = LINE.matcher(text);
      if (!line.matches()) {
        mistakes.add(where + "expected `option = value`.");
        continue;
      }
      var name = line.group(1);
      if (!known.contains(name) && !knowsAll) {
        known = optionsOf(Main.commandLine(Commands.ALL));
        knowsAll = true;
      }
      var value = line.group(line.start(2) >= 0 ? 2 : line.start(3) >= 0 ? 3 : 4);
      if (!known.contains(name)) {
        var hint = Suggestions.nearest(name, known).map(near -> " Did you mean \"" + near + "\"?");
        mistakes.add(where + "there is no option \"" + name + "\"." + hint.orElse(""));
      } else if (values.put(name, value) != null) {
        mistakes.add(where + name + " is set twice. Put commas between the values of a list.");
      }
    }
    if (!mistakes.isEmpty()) {
      throw new ParameterException(command, String.join("\n", mistakes));
    }
    values.values().removeIf(String::isEmpty);
    return values;
  }

  private static String content(Path file, CommandLine command) {
    try {
      return Files.readString(file).replace("\ufeff", "");
    } catch (IOException failure) {
      throw new ParameterException(command, Failures.unreadable(file, failure));
    }
  }

  private static Set<String> optionsOf(CommandLine command) {
    var names = new TreeSet<String>();
    command
        .getCommandSpec()
        .options()
        .forEach(option -> names.add(option.longestName().substring(2)));
    command.getSubcommands().values().forEach(subcommand -> names.addAll(optionsOf(subcommand)));
    names.removeAll(Set.of("help", "version", "config"));
    return names;
  }
}
