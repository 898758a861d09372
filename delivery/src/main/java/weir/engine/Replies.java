package weir.engine;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import weir.engine.Request.Route;
import weir.engine.Verdict.Blamed;
import weir.engine.Verdict.Failed;
import weir.engine.Verdict.Failed.Kind;
import weir.engine.Verdict.Taken;
import weir.expression.Expression;
import weir.expression.ExpressionFailed;
import weir.value.InexactValue;
import weir.value.Json;

/// Reads what a reply means for the records of its call.
final class Replies {
  private static final int PARSED_BYTES = 16 << 20;
  private static final int QUOTED_BYTES = 64 << 10;

  private final Map<Integer, Action> onStatus;
  private final @Nullable Expression failures;
  private final Redactor redactor;

  Replies(DeliverySettings settings, Redactor redactor) {
    this.onStatus = settings.onStatus();
    this.failures = settings.bulk() == null ? null : settings.bulk().failures();
    this.redactor = redactor;
  }

  /// How much of a reply's body is of any use.
  int bytesNeeded() {
    return failures == null ? QUOTED_BYTES : PARSED_BYTES;
  }

  Verdict judge(Route route, int records, Reply reply, Instant now) {
    int status = reply.status();
    if (route == Route.DELETE && status == 404) {
      return Taken.ALL;
    }
    var action = onStatus.getOrDefault(status, Action.usualFor(status));
    return switch (action) {
      case DONE -> {
        if (status / 100 != 2) {
          // In bulk such a status may be about one record, with the others not taken.
          yield new Blamed(null, false);
        }
        yield route == Route.BULK && failures != null && status != 204
            ? takenInPart(failures, records, reply, now)
            : Taken.ALL;
      }
      case DEAD_LETTER -> {
        var error = (answered(route, reply) + " " + redactor.quote(reply.body())).strip();
        boolean tooLarge = status == 413;
        yield new Blamed(new Refusal(tooLarge ? "too_large" : "refused", null, error), tooLarge);
      }
      case HOLD, RETRY ->
          new Failed(
              action == Action.HOLD ? Kind.HOLD : retryKind(status),
              answered(route, reply),
              redactor.quote(reply.body()),
              reply.headers().firstValue("Retry-After").map(text -> delay(text, now)).orElse(null));
    };
  }

  private static Kind retryKind(int status) {
    return switch (status) {
      case 429 -> Kind.THROTTLED;
      case 500 -> Kind.CRASHED;
      default -> Kind.UNAVAILABLE;
    };
  }

  private String answered(Route route, Reply reply) {
    var location =
        reply
            .headers()
            .firstValue("Location")
            .filter(_ -> reply.status() / 100 == 3)
            .map(to -> " Redirects are not followed; it points to " + withoutQuery(to) + ".");
    return "The API answered " + reply.status() + " at " + route + "." + location.orElse("");
  }

  private String withoutQuery(String url) {
    return redactor.quote(url.replaceFirst("[?#].*", ""));
  }

  private static @Nullable Duration delay(String retryAfter, Instant now) {
    if (retryAfter.matches("\\d{1,40}")) {
      var seconds = new BigInteger(retryAfter).min(BigInteger.valueOf(Integer.MAX_VALUE));
      return Duration.ofSeconds(seconds.longValue());
    }
    try {
      return Duration.between(now, RFC_1123_DATE_TIME.parse(retryAfter, Instant::from));
    } catch (DateTimeParseException _) {
      return null;
    }
  }

  private Verdict takenInPart(Expression expression, int records, Reply reply, Instant now) {
    Object tree;
    Object found;
    try {
      tree = Json.read(reply.body());
      if (!(tree instanceof Map || tree instanceof List)) {
        return unreadable("it is no JSON object or array", reply);
      }
      found = expression.evaluate(tree, now);
    } catch (JacksonException | InexactValue _) {
      return unreadable("it is not JSON, or is over " + (PARSED_BYTES >> 20) + " MiB", reply);
    } catch (ExpressionFailed _) {
      return unreadable("the expression fails on it", reply);
    }
    if (found == null || Expression.ABSENT.equals(found)) {
      return Taken.ALL;
    }
    var reasons = Reasons.byPosition(expression, tree, now);
    var refused = new HashMap<Integer, Refusal>();
    for (var item : found instanceof List<?> list ? list : Stream.of(found).toList()) {
      var text = String.valueOf(item);
      int position = text.matches("\\d{1,9}") ? Integer.parseInt(text) : records;
      if (position >= records) {
        return unreadable("it should give positions from 0 to " + (records - 1), reply);
      }
      var reason = reasons.get(text);
      var error =
          "The API refused item "
              + position
              + " of a bulk call."
              + (reason == null ? "" : " " + redactor.quote(reason));
      refused.put(position, new Refusal("refused", null, error));
    }
    return new Taken(refused);
  }

  private Failed unreadable(String why, Reply reply) {
    var error = answered(Route.BULK, reply) + " bulk.failures cannot read the reply: " + why + ".";
    return new Failed(Kind.HOLD, error, redactor.quote(reply.body()), null);
  }
}
