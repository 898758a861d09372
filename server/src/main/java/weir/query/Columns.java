package weir.query;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import weir.fault.Problem;
import weir.record.StoredRecord;
import weir.value.Bytes;
import weir.value.Json;
import weir.where.FieldPath;

/// Spreads nested payloads over flat columns. An array stays whole, as JSON in one cell.
final class Columns {
  /// With the three that lead each row, as many as a spreadsheet has.
  private static final int MOST_COLUMNS = 16_381;

  private static final int MOST_NAME_CHARACTERS = 2 << 20;
  private static final int NO_COLUMN = -1;

  private static final class Node {
    final Map<String, Node> children = new LinkedHashMap<>();
    boolean hasValue;
    int column = NO_COLUMN;
  }

  private final Node root = new Node();
  private final List<FieldPath> fields = new ArrayList<>();

  /// Whether the columns are meant to hold every value, rather than the chosen ones.
  private final boolean complete;

  private long nameCharacters;
  private int nodes;

  private Columns(boolean complete) {
    this.complete = complete;
  }

  static Columns of(List<FieldPath> chosen) {
    var columns = new Columns(false);
    for (var field : chosen) {
      var node = columns.root;
      for (var step : field.steps()) {
        node = node.children.computeIfAbsent(step, _ -> new Node());
      }
      columns.add(node, field);
    }
    return columns;
  }

  /// Every field of any of the records, in the order in which they first appear.
  ///
  /// @throws Problem `too_many_columns`
  static Columns ofAll(Iterable<StoredRecord> records) {
    var columns = new Columns(true);
    for (var record : records) {
      try (var parser = Json.parser(record.payload())) {
        parser.nextToken();
        columns.discover(parser, columns.root, 0);
      }
    }
    columns.root.children.forEach((name, child) -> columns.number(child, List.of(name)));
    return columns;
  }

  List<FieldPath> fields() {
    return fields;
  }

  /// Puts a payload's values in `row`, from `offset` on. Returns false if one has no column and
  /// should.
  boolean fill(Bytes payload, @Nullable String[] row, int offset, UnaryOperator<String> text) {
    try (var parser = Json.parser(payload)) {
      parser.nextToken();
      return new Filling(payload, parser, row, offset, text).object(root);
    }
  }

  private void discover(JsonParser parser, Node parent, long pathLength) {
    var name = parser.nextName();
    parent.hasValue |= name == null;
    for (; name != null; name = parser.nextName()) {
      var node = parent.children.get(name);
      if (node == null) {
        node = new Node();
        parent.children.put(name, node);
        nameCharacters += pathLength + name.length();
        requireRoom(++nodes <= 2 * MOST_COLUMNS && nameCharacters <= MOST_NAME_CHARACTERS);
      }
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        discover(parser, node, pathLength + name.length() + 1);
      } else {
        node.hasValue |= !parser.hasToken(JsonToken.VALUE_NULL);
        parser.skipChildren();
      }
    }
  }

  /// An object that is null in some rows needs no column beside those of its members.
  private void number(Node node, List<String> path) {
    if (node.hasValue || node.children.isEmpty()) {
      add(node, new FieldPath(path));
    }
    node.children.forEach(
        (name, child) -> number(child, Stream.concat(path.stream(), Stream.of(name)).toList()));
  }

  private void add(Node node, FieldPath field) {
    requireRoom(fields.size() < MOST_COLUMNS);
    node.column = fields.size();
    fields.add(field);
  }

  private static void requireRoom(boolean room) {
    if (!room) {
      throw new Problem(
          422,
          "too_many_columns",
          "These records have more fields than a spreadsheet has columns. Choose some with fields, or export NDJSON.");
    }
  }

  private final class Filling {
    private final Bytes payload;
    private final JsonParser parser;
    private final @Nullable String[] row;
    private final int offset;
    private final UnaryOperator<String> text;

    Filling(
        Bytes payload,
        JsonParser parser,
        @Nullable String[] row,
        int offset,
        UnaryOperator<String> text) {
      this.payload = payload;
      this.parser = parser;
      this.row = row;
      this.offset = offset;
      this.text = text;
    }

    boolean object(Node parent) {
      boolean fits = true;
      for (var name = parser.nextName(); name != null; name = parser.nextName()) {
        parser.nextToken();
        var node = parent.children.get(name);
        if (node == null) {
          parser.skipChildren();
        }
        fits &= node == null ? !complete : value(node);
      }
      return fits;
    }

    private boolean value(Node node) {
      var token = parser.currentToken();
      if (token == JsonToken.VALUE_NULL) {
        return true;
      }
      String cell;
      boolean fits = true;
      if (token == JsonToken.START_OBJECT) {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        fits = object(node);
        var json = payload.slice(start, (int) parser.currentLocation().getByteOffset());
        if (complete ? json.length() > "{}".length() : node.column == NO_COLUMN) {
          return fits;
        }
        cell = json.toString();
      } else if (token == JsonToken.START_ARRAY) {
        cell = Json.skip(parser, payload).toString();
      } else {
        cell =
            token == JsonToken.VALUE_STRING ? text.apply(parser.getString()) : parser.getString();
      }
      if (node.column == NO_COLUMN) {
        return !complete;
      }
      row[offset + node.column] = cell;
      return fits;
    }
  }
}
