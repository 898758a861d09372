package weir.http;

import io.netty.handler.codec.http.HttpResponseStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.concurrent.VirtualThreads;
import weir.fault.Outage;
import weir.fault.Problem;
import weir.value.Json;

/// Renders every failure as `application/problem+json` (RFC 9457).
final class ProblemReplies {
  private static final Logger LOG = LoggerFactory.getLogger(ProblemReplies.class);

  private ProblemReplies() {}

  static Reply of(Throwable failure) {
    var problem = asProblem(VirtualThreads.unwrap(failure));
    var json =
        Json.object(
            "type", "about:blank",
            "title", HttpResponseStatus.valueOf(problem.status()).reasonPhrase(),
            "status", problem.status(),
            "code", problem.code(),
            "detail", problem.detail());
    json.putAll(problem.extras());
    var reply = Reply.bytes(problem.status(), "application/problem+json", Json.write(json));
    return switch (problem.status()) {
      case 401 -> reply.with("WWW-Authenticate", "Bearer realm=\"weir\"");
      case 405 -> reply.with("Allow", String.valueOf(problem.extras().get("allow")));
      case 429 -> reply.with("Retry-After", "1");
      case 503 -> reply.with("Retry-After", "2");
      default -> reply;
    };
  }

  private static Problem asProblem(Throwable failure) {
    return switch (failure) {
      case Problem problem -> problem;
      // The driver's own words may name hosts, so they go to the operator's log and not to any
      // caller.
      case Outage outage ->
          new Problem(
              503,
              outage.dependency() + "_unavailable",
              "The " + outage.dependency() + " is unavailable. Try again shortly.");
      default -> {
        LOG.error("A request failed", failure);
        yield new Problem(500, "internal_error", "Weir failed to answer. Its log says why.");
      }
    };
  }
}
