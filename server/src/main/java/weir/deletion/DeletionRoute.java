package weir.deletion;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.http.Reply;
import weir.http.Request;
import weir.http.Route;
import weir.record.Names;
import weir.settings.Setting;
import weir.value.Json;
import weir.where.Where;

/// `POST /api/deletions`.
public final class DeletionRoute {
  private record Order(
      String source, @Nullable String batch, @Nullable String where, boolean dryRun) {}

  private final Deleter deleter;
  private final Trimming trimming;

  public DeletionRoute(Deleter deleter, Trimming trimming) {
    this.deleter = deleter;
    this.trimming = trimming;
  }

  public Route route() {
    return Route.post(
            "/api/deletions",
            "Deletes a source's records, their dead letters' originals, latest and cached pages.")
        .jsonBody("source, and one of where, batch or all: true. Also dryRun.")
        .replies(
            200,
            "{deleted, logClearBy}. logClearBy is null, with blockedBy, while something keeps the topics from being trimmed.")
        .handle(this::delete);
  }

  private Reply delete(Request request) throws InterruptedException {
    var order = request.json(DeletionRoute::read);
    var blockers = trimming.blockers();
    long deleted =
        order.dryRun
            ? deleter.count(order.source, order.batch, order.where)
            : deleter.delete(order.source, order.batch, order.where, request.caller().name());
    var reply =
        Json.object(
            "deleted", deleted, "logClearBy", blockers.isEmpty() ? trimming.clearBy() : null);
    if (!blockers.isEmpty()) {
      reply.put("blockedBy", blockers);
    }
    if (order.dryRun) {
      reply.put("dryRun", true);
    }
    return Reply.json(reply);
  }

  private static Optional<Order> read(Setting body) {
    var source = body.get("source").required().text().map(Names::source);
    var batch = body.get("batch").text().map(Names::batch);
    var where = body.get("where").text();
    where.ifPresent(Where::parse);
    boolean all = body.get("all").bool().orElse(false);
    boolean dryRun = body.get("dryRun").bool().orElse(false);
    if (Stream.of(batch.isPresent(), where.isPresent(), all).filter(given -> given).count() != 1) {
      body.get("all").mistake("Give exactly one of where, batch and all: true.");
    }
    return source.map(name -> new Order(name, batch.orElse(null), where.orElse(null), dryRun));
  }
}
