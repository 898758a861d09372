package weir.store.sqlite;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.store.Order;
import weir.store.Range;
import weir.value.Json;
import weir.where.FieldPath;
import weir.where.Operator;
import weir.where.Values;
import weir.where.Where;

/// Builds one query over a range. All that comes from a user goes in as a bound parameter, and
/// every test is true or false, never null.
final class Sql {
  /// Three views of a JSON value: its type, its SQL value, and its JSON text.
  private record Operand(String type, String value, String spelling) {}

  private final List<Object> parameters = new ArrayList<>();
  private final Range range;

  /// The table whose order the query follows.
  private final String driver;

  Sql(Range range) {
    this.range = range;
    this.driver = range.term() == null ? "r" : "t";
  }

  /// The rows must be closed. The table of records is called `r`.
  ResultSet select(Session session, String columns, String ending) throws SQLException {
    var source = "r.source = " + bind(range.source());
    var term = range.term();
    var sql = new StringBuilder("select ").append(columns);
    sql.append(
        term == null
            ? " from records r where " + source
            : " from terms t cross join records r on %s and r.at = t.at and r.id = t.id"
                    .formatted(source)
                + " where t.field = %s and t.term = %s"
                    .formatted(bind(term.field()), bind(term.value())));
    sql.append(edge(">=", range.start())).append(edge("<", range.end()));
    var filter = range.filter();
    if (filter.batch() != null) {
      sql.append(" and r.batch = ").append(bind(filter.batch()));
    }
    if (filter.where() != null) {
      sql.append(" and ").append(test(filter.where()));
    }
    var during = filter.during();
    if (during != null) {
      sql.append(
          " and weir_time(r.payload -> %s) between %s and %s"
              .formatted(
                  path(during.field()), bind(during.fromMillis()), bind(during.toMillis() - 1)));
    }
    return session.prepare(sql.append(ending).toString(), parameters).executeQuery();
  }

  String orderBy(Order order) {
    var direction = order == Order.OLDEST_FIRST ? "" : " desc";
    return " order by " + driver + ".at" + direction + ", " + driver + ".id" + direction;
  }

  String path(FieldPath field) {
    return bind(
        field.steps().stream()
            .map(step -> Json.write(step).toString())
            .collect(joining(".", "$.", "")));
  }

  private String edge(String operator, Range.Edge edge) {
    return " and ("
        + driver
        + ".at, "
        + driver
        + ".id) "
        + operator
        + " ("
        + bind(edge.millis())
        + ", "
        + bind(edge.recordId())
        + ")";
  }

  private String bind(Object value) {
    parameters.add(value);
    return "?" + parameters.size();
  }

  private String test(Where where) {
    return switch (where) {
      case Where.All(var parts) -> parts.isEmpty() ? "1" : join(parts, " and ");
      case Where.Any(var parts) -> parts.isEmpty() ? "0" : join(parts, " or ");
      case Where.Not(var part) -> "(not " + test(part) + ")";
      case Where.Exists(var field) -> "(" + at(path(field)).type() + " is not null)";
      case Where.Compare(var field, var operator, var literal) ->
          compare(at(path(field)), operator, literal);
      case Where.Has(var field, var literal) -> has(path(field), literal);
      case Where.Contains(var field, var part) -> {
        var text = at(path(field));
        yield "(%s is 'text' and instr(%s, %s) > 0)"
            .formatted(text.type(), text.value(), bind(part));
      }
    };
  }

  private String join(List<Where> parts, String word) {
    return parts.stream().map(this::test).collect(joining(word, "(", ")"));
  }

  private String has(String path, @Nullable Object literal) {
    var item =
        new Operand("e.type", "e.atom", "(r.payload -> (" + path + " || '[' || e.key || ']'))");
    return "iif(%s is 'array', exists (select 1 from json_each(r.payload, %s) e where %s), %s)"
        .formatted(
            at(path).type(),
            path,
            compare(item, Operator.EQUAL, literal),
            compare(at(path), Operator.EQUAL, literal));
  }

  private String compare(Operand field, Operator operator, @Nullable Object literal) {
    return switch (literal) {
      case Number number -> compareNumber(field, operator, number);
      case String text ->
          "(%s %s %s and %s is 'text')"
              .formatted(field.value(), operator.symbol(), bind(text), field.type());
      case null, default -> "(%s is %s)".formatted(field.type(), bind(String.valueOf(literal)));
    };
  }

  /// SQLite rounds what it reads to a double, so it may decide only where the two are far apart.
  /// Close ones go to [Values#compareNumbers].
  private String compareNumber(Operand field, Operator operator, Number literal) {
    double near = Math.clamp(literal.doubleValue(), -Double.MAX_VALUE, Double.MAX_VALUE);
    double margin = Math.abs(near) * 1e-12 + 1e-300;
    var spelling = bind(Json.write(literal).toString());
    var verdict =
        "case when %1$s > %2$s then %3$s when %1$s < %4$s then %5$s when %6$s = %7$s then %8$s else weir_compare(%6$s, %7$s) %9$s 0 end"
            .formatted(
                field.value(),
                bind(near + margin),
                operator.holds(1),
                bind(near - margin),
                operator.holds(-1),
                field.spelling(),
                spelling,
                operator.holds(0),
                operator.symbol());
    return "iif(%s in ('integer', 'real'), %s, 0)".formatted(field.type(), verdict);
  }

  private static Operand at(String path) {
    return new Operand(
        "json_type(r.payload, " + path + ")",
        "json_extract(r.payload, " + path + ")",
        "(r.payload -> " + path + ")");
  }
}
