package weir.rules;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.ValidationLimitExceededException;
import com.networknt.schema.regex.RegularExpression;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import weir.expression.Budget;
import weir.expression.ExpressionFailed;
import weir.expression.Regex;
import weir.settings.Setting;
import weir.value.Bytes;
import weir.value.Excerpts;
import weir.value.Json;

/// A source's JSON Schema. It fetches nothing, and its work is bounded as an expression's is.
final class PayloadSchema {
  private static final int MAX_STEPS = 2_000_000;
  private static final int MAX_DEPTH = 400;
  private static final int ERRORS_SHOWN = 3;

  private static final ScopedValue<Budget> BUDGET = ScopedValue.newInstance();

  private static final JsonMapper MAPPER =
      JsonMapper.builder(Json.FACTORY.copy())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private final Schema schema;

  private PayloadSchema(Schema schema) {
    this.schema = schema;
  }

  static Optional<PayloadSchema> read(Setting setting) {
    if (!setting.isPresent()) {
      return Optional.empty();
    }
    try {
      var definition = tree(Json.write(setting.value()));
      var registry = registry();
      var schema = registry.getSchema(definition);
      var dialect = schema.getSchemaContext().getDialect().getId();
      var errors = validate(registry.getSchema(SchemaLocation.of(dialect)), definition);
      if (errors.isEmpty()) {
        schema.initializeValidators();
        return Optional.of(new PayloadSchema(schema));
      }
      var first = errors.getFirst();
      setting.mistake(
          "Not a valid JSON Schema at \"" + fieldOf(first) + "\": " + first.getMessage() + ".");
    } catch (RuntimeException refusal) {
      setting.mistake(
          "The JSON Schema cannot be used: " + Throwables.getRootCause(refusal).getMessage());
    }
    return Optional.empty();
  }

  /// One for each schema, since a registry remembers every `$id` that it has seen.
  private static SchemaRegistry registry() {
    var config =
        SchemaRegistryConfig.builder()
            .locale(Locale.ENGLISH)
            .formatAssertionsEnabled(true)
            .regularExpressionFactory(PayloadSchema::regex)
            .build();
    return SchemaRegistry.withDefaultDialect(
        SpecificationVersion.DRAFT_2020_12,
        registry ->
            registry
                .schemaRegistryConfig(config)
                .schemaLoader(loader ->
                    loader
                        .fetchRemoteResources(false)
                        .allow(iri -> iri.toString().matches("https?://json-schema\\.org/.*"))));
  }

  private static RegularExpression regex(String source) {
    var regex = Regex.compile(source);
    return text -> regex.isFoundIn(text, BUDGET.isBound() ? BUDGET.get() : new Budget());
  }

  /// Checks a payload that is in normal form.
  void check(Bytes payload) {
    List<Error> errors;
    try {
      errors = validate(schema, tree(payload));
    } catch (ValidationLimitExceededException | ExpressionFailed _) {
      throw new Rejection(
          Rejection.TOO_COSTLY, null, "Checking takes more work than a rule may do.");
    }
    if (!errors.isEmpty()) {
      var field = fieldOf(errors.getFirst());
      throw new Rejection(
          "schema_violation",
          field.isEmpty() ? null : field,
          errors.stream().limit(ERRORS_SHOWN).map(PayloadSchema::explain).collect(joining(" ")));
    }
  }

  private static List<Error> validate(Schema schema, JsonNode value) {
    var context = schema.createExecutionContext();
    context.executionConfig(
        config -> config.maxEvaluationSteps(MAX_STEPS).maxEvaluationDepth(MAX_DEPTH));
    ScopedValue.where(BUDGET, new Budget()).run(() -> schema.validate(context, value));
    return context.getErrors();
  }

  private static String explain(Error error) {
    var field = fieldOf(error);
    var node = error.getInstanceNode();
    var found =
        node != null && node.isValueNode() ? " is " + Excerpts.clip(node.toString(), 80) : "";
    return (field.isEmpty() ? "The payload" : field) + found + ": " + error.getMessage() + ".";
  }

  /// Leaves positions in arrays out, so that dead letters with one cause form one group.
  private static String fieldOf(Error error) {
    var place = error.getInstanceLocation();
    @Nullable String property = error.getProperty();
    return Stream.concat(
            IntStream.range(0, place.getNameCount()).mapToObj(place::getElement),
            Stream.ofNullable(property))
        .filter(String.class::isInstance)
        .map(String::valueOf)
        .collect(joining("."));
  }

  private static JsonNode tree(Bytes json) {
    return MAPPER.readTree(json.array(), json.offset(), json.length());
  }
}
