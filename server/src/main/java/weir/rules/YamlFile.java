package weir.rules;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import weir.settings.SettingMistake;
import weir.settings.Spelled;
import weir.value.Numbers;

/// A YAML text as a tree of settings that remembers where each one stands.
final class YamlFile {
  // Aliases can make a small text stand for an enormous or endless tree.
  private static final int MAX_VALUES = 500_000;
  private static final int MAX_DEPTH = 100;

  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?([eE][-+]?\\d{1,4})?");

  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setMaxAliasesForCollections(MAX_VALUES).build();

  private final List<Mistake> mistakes = new ArrayList<>();
  private final IdentityHashMap<Node, Map<String, NodeTuple>> entries = new IdentityHashMap<>();
  private final @Nullable Node root;
  private int values;

  private YamlFile(@Nullable Node root) {
    this.root = root;
  }

  /// Reads the text's one document.
  ///
  /// @throws InvalidPipeline if it is not YAML
  static YamlFile read(String yaml) {
    try {
      return new YamlFile(
          new Composer(SETTINGS, new CountingParser(yaml)).getSingleNode().orElse(null));
    } catch (MarkedYamlEngineException fault) {
      var problem = fault.getProblem();
      var since =
          fault
              .getContextMark()
              .map(mark -> " (%s on line %d)".formatted(fault.getContext(), mark.getLine() + 1));
      var advice =
          problem.contains("TAB")
              ? "Indent with spaces."
              : yaml.contains("\u00a0")
                  ? "The file holds a no-break space, which YAML does not take for a space."
                  : "Check the indentation, and put a value in single quotes if it holds \": \", a bracket or a comma, or starts with a symbol.";
      throw fatal(
          at(
              fault.getProblemMark(),
              "Not valid YAML: " + problem + since.orElse("") + ". " + advice));
    } catch (ReaderException fault) {
      int line =
          1
              + (int)
                  yaml.chars()
                      .takeWhile(c -> c != fault.getCodePoint())
                      .filter(c -> c == '\n')
                      .count();
      throw fatal(
          new Mistake(
              line,
              1,
              "YAML does not allow the character U+%04X. Save the file as UTF-8."
                  .formatted(fault.getCodePoint())));
    } catch (YamlEngineException | IllegalArgumentException fault) {
      throw fatal(new Mistake(1, 1, "Not valid YAML: " + fault.getMessage()));
    } catch (StackOverflowError _) {
      throw fatal(new Mistake(1, 1, "The file nests too deeply."));
    }
  }

  /// Stops at a file whose nodes would not fit in memory.
  private static final class CountingParser extends ParserImpl {
    private int events;

    CountingParser(String yaml) {
      super(SETTINGS, new StreamReader(SETTINGS, yaml));
    }

    @Override
    public Event next() {
      var event = super.next();
      if (++events > MAX_VALUES) {
        throw fatal(
            at(
                event.getStartMark(),
                "The file holds more than " + MAX_VALUES + " keys and values."));
      }
      return event;
    }
  }

  /// Maps, lists, text, nulls, and [Spelled] numbers and booleans.
  @Nullable Object tree() {
    return root == null ? null : convert(root, 0);
  }

  /// What was wrong in making the [#tree].
  List<Mistake> mistakes() {
    return mistakes;
  }

  /// Places a mistake at its key, or at the nearest one above it that is in the file.
  Mistake locate(SettingMistake mistake) {
    var node = root;
    var mark = node == null ? Optional.<Mark>empty() : node.getStartMark();
    for (var name : mistake.path()) {
      var entry = node instanceof MappingNode map ? entriesOf(map, 0).get(name) : null;
      if (node instanceof SequenceNode list && name.matches("\\d+")) {
        node = list.getValue().get(Integer.parseInt(name));
        mark = node.getStartMark();
      } else if (entry != null) {
        node = entry.getValueNode();
        mark = entry.getKeyNode().getStartMark();
      } else {
        break;
      }
    }
    var key = mistake.path().isEmpty() ? "" : mistake.path().getLast();
    boolean clear = key.matches("\\d*") || mistake.message().contains('"' + key + '"');
    return at(mark, clear ? mistake.message() : key + ": " + mistake.message());
  }

  private @Nullable Object convert(Node node, int depth) {
    count(node, depth);
    if (node.getTag().getValue().startsWith("!") && !node.getTag().equals(Tag.ENV_TAG)) {
      note(node, "YAML reads a leading ! as a tag. In an expression, write $not(...).");
    }
    return switch (node) {
      case MappingNode map -> {
        var fields = new LinkedHashMap<String, @Nullable Object>();
        entriesOf(map, depth)
            .forEach((name, entry) -> fields.put(name, convert(entry.getValueNode(), depth + 1)));
        yield fields;
      }
      case SequenceNode list -> {
        var items = new ArrayList<@Nullable Object>();
        list.getValue().forEach(item -> items.add(convert(item, depth + 1)));
        yield items;
      }
      case ScalarNode scalar -> scalar.isPlain() ? plain(scalar) : scalar.getValue();
      default -> null;
    };
  }

  /// As in YAML 1.2, `no` and `on` are text. So is `007`, which would lose its zeros.
  private static @Nullable Object plain(ScalarNode scalar) {
    var text = scalar.getValue();
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> null;
      case "true", "True", "TRUE" -> new Spelled(text, true);
      case "false", "False", "FALSE" -> new Spelled(text, false);
      default ->
          !scalar.getTag().equals(Tag.STR) && NUMBER.matcher(text).matches()
              ? new Spelled(text, Numbers.parse(text))
              : text;
    };
  }

  /// A map's own entries, and those that it takes from others with `<<`.
  private Map<String, NodeTuple> entriesOf(MappingNode map, int depth) {
    var known = entries.get(map);
    if (known != null) {
      return known;
    }
    count(map, depth);
    var own = new LinkedHashMap<String, NodeTuple>();
    var merged = new LinkedHashMap<String, NodeTuple>();
    for (var entry : map.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        note(entry.getKeyNode(), "A key has to be a name. If this is a value, put it in quotes.");
      } else if (map.getFlowStyle() == FlowStyle.FLOW && !own.isEmpty() && hasNoColon(entry)) {
        note(
            key,
            "Inside { }, the comma before this ends the value. Put the whole value in quotes.");
      } else if (key.isPlain() && key.getValue().equals("<<")) {
        var value = entry.getValueNode();
        for (var other : value instanceof SequenceNode list ? list.getValue() : List.of(value)) {
          if (other instanceof MappingNode source) {
            entriesOf(source, depth + 1).forEach(merged::putIfAbsent);
          } else {
            note(key, "<< takes the alias of a map, or a list of them.");
          }
        }
      } else if (own.putIfAbsent(key.getValue(), entry) != null) {
        var first = own.getOrDefault(key.getValue(), entry);
        int line = at(first.getKeyNode().getStartMark(), "").line();
        note(
            key,
            "The key \"" + key.getValue() + "\" is already on line " + line + ". Join the two.");
      }
    }
    merged.putAll(own);
    entries.put(map, merged);
    return merged;
  }

  private static boolean hasNoColon(NodeTuple entry) {
    return entry.getValueNode() instanceof ScalarNode value
        && value.isPlain()
        && value.getValue().isEmpty()
        && value.getStartMark().map(YamlFile::followsColon).equals(Optional.of(false));
  }

  private static boolean followsColon(Mark mark) {
    return mark.getPointer() > 0 && mark.getBuffer()[mark.getPointer() - 1] == ':';
  }

  private void count(Node node, int depth) {
    if (++values > MAX_VALUES || depth > MAX_DEPTH) {
      throw fatal(
          at(
              node.getStartMark(),
              "With its aliases filled in, the file is too large or too deep."));
    }
  }

  private void note(Node node, String message) {
    mistakes.add(at(node.getStartMark(), message));
  }

  private static Mistake at(Optional<Mark> mark, String message) {
    return new Mistake(
        mark.map(Mark::getLine).orElse(0) + 1, mark.map(Mark::getColumn).orElse(0) + 1, message);
  }

  private static InvalidPipeline fatal(Mistake mistake) {
    return new InvalidPipeline(List.of(mistake));
  }
}
