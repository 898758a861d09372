package weir.value;

import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;

/// Finds a field whose name holds half a surrogate pair. That is well-formed JSON, but Jackson
/// calls it malformed and does not say which field it is.
public final class HalfPairs {
  /// Any escape, so that the search keeps in step with backslashes. The group is a lone half.
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:u[dD][89abAB]\\w\\w\\\\u[dD][c-fC-F]\\w\\w|u([dD][89a-fA-F]\\p{XDigit}{2})|.)");

  /// Unicode sets this code point aside for a program's own use.
  private static final String MARK = "\uffff";

  private static final Pattern MARKED = Pattern.compile(MARK + "(\\p{XDigit}{4})");

  private HalfPairs() {}

  /// Looks through the JSON value that `json` starts with, as far as it is well-formed.
  ///
  /// @throws InexactValue with the first such field
  public static void refuseInNames(Bytes json) {
    var readable =
        ESCAPE
            .matcher(json.toString())
            .replaceAll(escape -> escape.group(1) == null ? "$0" : MARK + "$1");
    try (var parser = Json.parser(Bytes.utf8(readable))) {
      while (parser.nextToken() != null && !parser.streamReadContext().inRoot()) {
        if (parser.hasToken(JsonToken.PROPERTY_NAME)
            && MARKED.matcher(parser.currentName()).find()) {
          var fault = new InexactValue("has half a surrogate pair in its name");
          for (var level = parser.streamReadContext(); level != null; level = level.getParent()) {
            fault =
                level.inObject()
                    ? fault.inside(MARKED.matcher(level.currentName()).replaceAll("\\\\u$1"))
                    : fault;
          }
          throw fault;
        }
      }
    } catch (JacksonException _) {
      // It is malformed in earnest, which the caller has already found.
    }
  }
}
