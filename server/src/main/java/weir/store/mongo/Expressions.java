package weir.store.mongo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bson.Document;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;
import weir.value.Numbers;
import weir.where.EventTime;
import weir.where.FieldPath;
import weir.where.Operator;
import weir.where.Values;
import weir.where.Where;

/// Writes fields and conditions as aggregation expressions. Unlike MongoDB's query filters, these
/// do not look inside arrays unasked or take a missing field for null. Users' values go in under
/// `$literal`.
final class Expressions {
  private static final long EXACT_IN_A_DOUBLE = 1L << 53;

  private Expressions() {}

  static Document call(String operator, @Nullable Object... arguments) {
    return new Document(operator, Arrays.asList(arguments));
  }

  static Document cond(Object test, @Nullable Object then, @Nullable Object otherwise) {
    return call("$cond", test, then, otherwise);
  }

  static Document hasType(Object value, String type) {
    return call("$eq", call("$type", value), type);
  }

  static Object field(FieldPath field) {
    if (field.steps().stream().anyMatch(s -> s.isEmpty() || s.startsWith("$") || s.contains("."))) {
      var step =
          new Document("$getField", new Document("field", "$$this").append("input", "$$value"));
      return new Document(
          "$reduce",
          new Document("input", literal(field.steps()))
              .append("initialValue", "$payload")
              .append("in", cond(hasType("$$value", "object"), step, "$$REMOVE")));
    }
    var path = "$payload." + field.steps().getFirst();
    var guards = new ArrayList<Document>();
    for (var step : field.steps().subList(1, field.steps().size())) {
      guards.add(hasType(path, "object"));
      path += "." + step;
    }
    return guards.isEmpty() ? path : cond(new Document("$and", guards), path, "$$REMOVE");
  }

  static Document test(Where where) {
    return switch (where) {
      case Where.All(var parts) -> join("$and", parts);
      case Where.Any(var parts) -> join("$or", parts);
      case Where.Not(var part) -> call("$not", test(part));
      case Where.Exists(var field) -> call("$not", hasType(field(field), "missing"));
      case Where.Compare(var field, var operator, var literal) ->
          compare(field(field), operator, literal);
      case Where.Has(var field, var literal) -> has(field(field), literal);
      case Where.Contains(var field, var part) ->
          cond(
              hasType(field(field), "string"),
              call("$gte", call("$indexOfBytes", field(field), literal(part)), 0),
              false);
    };
  }

  /// What [EventTime#millis] gives, or null.
  static Document time(FieldPath field) {
    var value = field(field);
    var number = call("$floor", convert(value, "double"));
    var inRange =
        call(
            "$and",
            call("$gte", number, EventTime.FIRST_MILLIS),
            call("$lt", number, EventTime.END_MILLIS));

    return cond(
        hasType(value, "string"),
        parseTime(value),
        cond(call("$isNumber", value), cond(inRange, convert(number, "long"), null), null));
  }

  /// The server would round a time before 1970 up, so the fraction is first cut to three digits.
  private static Document parseTime(Object text) {
    var match =
        new Document("$regexFind", new Document("input", text).append("regex", EventTime.TEXT));
    var fraction =
        call("$ifNull", call("$arrayElemAt", "$$found.captures", EventTime.FRACTION_GROUP - 1), "");
    var cut =
        new Document("input", "$$found.match")
            .append("find", fraction)
            .append("replacement", call("$substrBytes", fraction, 0, 4));
    var date = new Document("dateString", new Document("$replaceOne", cut)).append("onError", null);
    return let("found", match, convert(new Document("$dateFromString", date), "long"));
  }

  static Document let(String name, Object value, Object body) {
    return new Document("$let", new Document("vars", new Document(name, value)).append("in", body));
  }

  private static Document convert(Object value, String type) {
    return new Document(
        "$convert", new Document("input", value).append("to", type).append("onError", null));
  }

  private static Document join(String operator, List<Where> parts) {
    return new Document(operator, parts.stream().map(Expressions::test).toList());
  }

  private static Document has(Object value, @Nullable Object literal) {
    var items =
        new Document("input", value)
            .append("as", "item")
            .append("in", compare("$$item", Operator.EQUAL, literal));
    return cond(
        call("$isArray", value),
        call("$anyElementTrue", new Document("$map", items)),
        compare(value, Operator.EQUAL, literal));
  }

  private static Document compare(Object value, Operator operator, @Nullable Object literal) {
    return switch (literal) {
      case Number number ->
          call("$and", compareNumber(value, operator, number), call("$isNumber", value));
      case String text ->
          call("$and", call(name(operator), value, literal(text)), hasType(value, "string"));
      case null -> hasType(value, "null");
      default -> call("$eq", value, literal(literal));
    };
  }

  /// To Weir a double stands for the decimal that it prints as; to MongoDB, for its binary value.
  /// The two views differ only at the double nearest to the literal, which is settled here.
  private static Document compareNumber(Object value, Operator operator, Number literal) {
    if (literal instanceof Long whole && whole > -EXACT_IN_A_DOUBLE && whole < EXACT_IN_A_DOUBLE) {
      return call(name(operator), value, whole);
    }
    double near = Math.clamp(literal.doubleValue(), -Double.MAX_VALUE, Double.MAX_VALUE);
    return cond(
        hasType(value, "double"),
        cond(
            call("$eq", value, near),
            operator.holds(Values.compareNumbers(near, literal)),
            call(name(operator), value, near)),
        call(name(operator), value, new Decimal128(Numbers.decimal(literal))));
  }

  static Document literal(Object value) {
    return new Document("$literal", value);
  }

  private static String name(Operator operator) {
    return switch (operator) {
      case EQUAL -> "$eq";
      case NOT_EQUAL -> "$ne";
      case LESS -> "$lt";
      case AT_MOST -> "$lte";
      case GREATER -> "$gt";
      case AT_LEAST -> "$gte";
    };
  }
}
