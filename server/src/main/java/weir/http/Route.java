package weir.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.access.Scope;
import weir.concurrent.VirtualThreads;

/// One method and path, with all that the server and `/openapi.json` need to know of it.
///
/// Built in one expression: `Route.get("/api/things/{name}", "Shows a
/// thing.").needs(Scope.READ).handle(..)`.
public final class Route {
  /// Answers on a virtual thread, so it may block. It may throw [Problem] or [Outage].
  public interface Handler {
    Reply handle(Request request) throws InterruptedException;
  }

  /// Answers on an event loop, so it must not block.
  public interface AsyncHandler {
    CompletableFuture<Reply> handle(Request request);
  }

  /// A query parameter.
  public record Parameter(String name, String description) {}

  /// A kind of body that the route takes.
  public record Body(List<String> mediaTypes, String description, int maxBytes) {}

  private static final int SMALL_BODY = 1 << 20;

  private final String method;
  private final String path;
  private final String summary;
  private final List<Parameter> parameters = new ArrayList<>();
  private final Map<Integer, String> replies = new TreeMap<>();
  private @Nullable Scope scope = Scope.ADMIN;
  private boolean open;
  private @Nullable Body body;
  private int growth;
  private Runnable gate = () -> {};
  private boolean ignoresOtherParameters;
  private @Nullable Function<Request, CompletableFuture<Boolean>> ownProof;
  private AsyncHandler handler =
      _ -> CompletableFuture.failedFuture(new IllegalStateException("No handler"));

  private Route(String method, String path, String summary) {
    this.method = method;
    this.path = path;
    this.summary = summary;
  }

  public static Route get(String path, String summary) {
    return new Route("GET", path, summary);
  }

  public static Route post(String path, String summary) {
    return new Route("POST", path, summary);
  }

  public static Route put(String path, String summary) {
    return new Route("PUT", path, summary);
  }

  public static Route delete(String path, String summary) {
    return new Route("DELETE", path, summary);
  }

  /// Without this or [#open], a route needs `admin`. Which sources the caller sees is the handler's
  /// to check.
  public Route needs(Scope scope) {
    this.scope = scope;
    return this;
  }

  /// Needs a key of any scope.
  public Route needsAnyKey() {
    this.scope = null;
    return this;
  }

  /// Needs no key.
  public Route open() {
    this.open = true;
    return needsAnyKey();
  }

  /// Needs no key from a request that `test` picks, because the handler asks it for another proof.
  /// Without a valid key, the caller is then [Caller#ANYONE]. The test runs before the body is
  /// read, and must not block.
  public Route keylessWhen(Function<Request, CompletableFuture<Boolean>> test) {
    this.ownProof = test;
    return this;
  }

  /// Declares a query parameter. Any other is refused, so that a misspelt filter cannot go
  /// unnoticed.
  public Route parameter(String name, String description) {
    return parameters(List.of(new Parameter(name, description)));
  }

  public Route parameters(List<Parameter> more) {
    parameters.addAll(more);
    return this;
  }

  /// For URLs that other people's programs add parameters to.
  public Route ignoreOtherParameters() {
    this.ignoresOtherParameters = true;
    return this;
  }

  public Route jsonBody(String description) {
    return body(new Body(List.of(Reply.JSON), description, SMALL_BODY));
  }

  public Route body(Body body) {
    this.body = body;
    return this;
  }

  /// Sets aside this many bytes of memory for each byte of the body, as by [Request#expect].
  public Route growing(int times) {
    this.growth = times;
    return this;
  }

  /// Runs `gate` before the body is read, when a refusal costs least. It must not block.
  public Route behind(Runnable gate) {
    this.gate = gate;
    return this;
  }

  /// Describes a reply other than a problem.
  public Route replies(int status, String description) {
    replies.put(status, description);
    return this;
  }

  public Route handle(Handler blocking) {
    return handleAsync(request -> VirtualThreads.call(() -> blocking.handle(request)));
  }

  public Route handleAsync(AsyncHandler handler) {
    this.handler = handler;
    return this;
  }

  public String method() {
    return method;
  }

  public String path() {
    return path;
  }

  String summary() {
    return summary;
  }

  List<Parameter> declaredParameters() {
    return parameters;
  }

  Map<Integer, String> declaredReplies() {
    return replies;
  }

  @Nullable Scope scope() {
    return scope;
  }

  boolean isOpen() {
    return open;
  }

  @Nullable Body declaredBody() {
    return body;
  }

  int growth() {
    return growth;
  }

  void passGate() {
    gate.run();
  }

  boolean ignoresOtherParameters() {
    return ignoresOtherParameters;
  }

  CompletableFuture<Boolean> isKeyless(Request request) {
    return ownProof == null ? completedFuture(open) : ownProof.apply(request);
  }

  AsyncHandler handler() {
    return handler;
  }
}
