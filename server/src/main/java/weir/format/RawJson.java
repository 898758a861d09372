package weir.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.fault.Problem;
import weir.value.Bytes;
import weir.value.Json;

/// A JSON value as it was written. It is taken apart only as far as asked, so whatever is passed on
/// keeps every digit, even a value that no parser would take.
public final class RawJson {
  public static final RawJson NULL = new RawJson(Bytes.utf8("null"));

  private final Bytes json;

  private RawJson(Bytes json) {
    this.json = json;
  }

  /// Checks the syntax of all of `json`.
  ///
  /// @throws Problem if `json` is not one JSON value
  public static RawJson of(Bytes json) {
    var scanner = new JsonScanner(json, 1);
    int start = scanner.skipBlank(json.offset());
    int end = scanner.skipValue(start);
    int rest = scanner.skipBlank(end);
    if (scanner.at(rest) != JsonScanner.END) {
      throw scanner.expected(rest, "the end");
    }
    return new RawJson(scanner.slice(start, end));
  }

  public Bytes bytes() {
    return json;
  }

  public boolean isNull() {
    return json.at(0) == 'n';
  }

  public boolean isTrue() {
    return json.at(0) == 't';
  }

  public boolean isString() {
    return json.at(0) == '"';
  }

  public boolean isNumber() {
    return json.at(0) == '-' || (json.at(0) >= '0' && json.at(0) <= '9');
  }

  /// The member called `name`, or [#NULL].
  public RawJson get(String name) {
    return members().getOrDefault(name, NULL);
  }

  /// Empty unless this is an object. Of repeated names the last wins.
  public Map<String, RawJson> members() {
    var members = new LinkedHashMap<String, RawJson>();
    if (json.at(0) == '{') {
      new JsonScanner(json, 1)
          .forEachMember(
              json.offset(),
              (name, value) -> members.put(new RawJson(name).text(), new RawJson(value)));
    }
    return members;
  }

  /// Empty unless this is an array.
  public List<RawJson> items() {
    var items = new ArrayList<RawJson>();
    if (json.at(0) == '[') {
      var scanner = new JsonScanner(json, 1);
      for (int p = scanner.skipBlank(json.offset() + 1); scanner.at(p) != ']'; ) {
        int end = scanner.skipValue(p);
        items.add(new RawJson(scanner.slice(p, end)));
        p = scanner.skipBlank(end);
        p = scanner.at(p) == ',' ? scanner.skipBlank(p + 1) : p;
      }
    }
    return items;
  }

  /// A string's content, or any other value's JSON.
  public String text() {
    return isString() ? unquote(json) : toString();
  }

  /// The value of a whole number, or 0 for null.
  public long count() {
    return isNull() ? 0 : Long.parseLong(json.toString());
  }

  /// The JSON on one line.
  @Override
  public String toString() {
    var text = json.toString();
    // A string cannot hold a line break, so the space after one is only indentation.
    return text.contains("\n") || text.contains("\r") ? text.replaceAll("[\r\n]\\s*+", "") : text;
  }

  static String unquote(Bytes string) {
    var inner = string.slice(1, string.length() - 1).toString();
    return inner.indexOf('\\') < 0 ? inner : String.valueOf(Json.read(string));
  }
}
