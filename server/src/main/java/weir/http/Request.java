package weir.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import io.vertx.core.http.HttpServerRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import weir.access.Caller;
import weir.fault.Problem;
import weir.settings.Setting;
import weir.settings.Suggestions;
import weir.value.Bytes;
import weir.value.InexactValue;
import weir.value.Json;

/// What a handler knows of a request.
public final class Request {
  /// How much larger JSON can be as Java objects.
  public static final int TREE_GROWTH = 20;

  private final HttpServerRequest raw;
  private final Map<String, String> pathParameters;
  private final Map<String, List<String>> parameters;
  private final MemoryBudget.Share memory;
  private Caller caller = Caller.ANYONE;
  private Bytes body = Bytes.of(new byte[0]);

  Request(
      HttpServerRequest raw,
      Map<String, String> pathParameters,
      Map<String, List<String>> parameters,
      MemoryBudget.Share memory) {
    this.raw = raw;
    this.pathParameters = pathParameters;
    this.parameters = parameters;
    this.memory = memory;
  }

  public Caller caller() {
    return caller;
  }

  /// The segment that stands where the route's path has `{name}`.
  public String pathParameter(String name) {
    return requireNonNull(pathParameters.get(name));
  }

  /// Every value of a query parameter that may repeat. An empty one counts as not given.
  public List<String> parameters(String name) {
    var values = parameters.get(name);
    return values == null ? List.of() : values.stream().filter(value -> !value.isEmpty()).toList();
  }

  /// The value of a query parameter that may be given once.
  public @Nullable String parameter(String name) {
    var values = parameters(name);
    if (values.size() > 1) {
      throw Problem.badParameter(name, "Give " + name + " only once.");
    }
    return values.isEmpty() ? null : values.getFirst();
  }

  /// True for `?name=true`, and for `?name` alone.
  public boolean flag(String name, boolean otherwise) {
    if (!parameters.containsKey(name)) {
      return otherwise;
    }
    return switch (requireNonNullElse(parameter(name), "true").toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw Problem.badParameter(name, name + " is true or false.");
    };
  }

  /// A whole number from 1 to `max`.
  public int count(String name, int otherwise, int max) {
    var text = parameter(name);
    if (text == null) {
      return otherwise;
    }
    var count = Ints.tryParse(text);
    if (count == null || count < 1 || count > max) {
      throw Problem.badParameter(name, name + " is a whole number from 1 to " + max + ".");
    }
    return count;
  }

  /// One of an enum's constants, by its name in any letter case.
  public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
    return Optional.ofNullable(parameter(name))
        .map(text -> {
          var choices = Arrays.asList(type.getEnumConstants());
          return choices.stream()
              .filter(choice -> choice.name().equalsIgnoreCase(text))
              .findFirst()
              .orElseThrow(() ->
                  Problem.badParameter(
                      name,
                      name
                          + " is one of "
                          + choices.stream()
                              .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                              .collect(joining(", "))
                          + "."));
        });
  }

  public @Nullable String header(String name) {
    return raw.getHeader(name);
  }

  /// The whole body as it was sent, which may be compressed.
  public Bytes body() {
    return body;
  }

  /// Reads a JSON object from the body with `reader`, and refuses it if that met a mistake or left
  /// a member unread.
  public <T> T json(Function<Setting, Optional<T>> reader) {
    reserve((long) TREE_GROWTH * body.length());
    Object members;
    try {
      members = body.length() == 0 ? Map.of() : Json.read(body);
    } catch (JacksonException | InexactValue failure) {
      throw new Problem(
          400,
          "malformed_json",
          "The body must be a JSON object. "
              + (failure instanceof JacksonException json
                  ? json.getOriginalMessage()
                  : failure.getMessage()));
    }
    var root = Setting.root(members, Map.of());
    var value = reader.apply(root);
    var mistakes = root.mistakes();
    if (!mistakes.isEmpty()) {
      throw new Problem(
          400,
          "bad_body",
          mistakes.stream()
              .map(mistake -> mistake.key() + ": " + mistake.message())
              .collect(joining(" ")));
    }
    return value.orElseThrow();
  }

  /// Declares memory that answering will take, until the reply is sent.
  ///
  /// @throws Problem 429 if other requests hold too much, 413 if it would not fit even alone
  public void reserve(long bytes) {
    memory.spend(bytes);
  }

  /// Holds an estimate of what [#reserve] will be asked for, so that a refusal comes before the
  /// work.
  public void expect(long bytes) {
    memory.setAside(bytes);
  }

  /// Whether the body has a `Content-Encoding` to be undone.
  ///
  /// @throws Problem 415 if that is not gzip
  public boolean isGzipped() {
    return switch (requireNonNullElse(header("Content-Encoding"), "")
        .strip()
        .toLowerCase(Locale.ROOT)) {
      case "identity", "" -> false;
      case "gzip", "x-gzip" -> true;
      default ->
          throw new Problem(
              415,
              "unsupported_encoding",
              "Send the body as it is, or with Content-Encoding: gzip.");
    };
  }

  void refuseParametersBeyond(List<Route.Parameter> declared) {
    for (var name : parameters.keySet()) {
      if (declared.stream().noneMatch(parameter -> parameter.name().equals(name))) {
        var known = declared.stream().map(Route.Parameter::name).toList();
        throw Problem.badParameter(
            name, "This route has no parameter " + name + ". " + Suggestions.hint(name, known));
      }
    }
  }

  void setCaller(Caller caller) {
    this.caller = caller;
  }

  void setBody(Bytes body) {
    this.body = body;
  }
}
