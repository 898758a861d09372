package weir.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpClient.Version;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import weir.value.Bytes;

/// Makes HTTP calls that end by a deadline, reply body included. It follows no redirect.
final class Http implements AutoCloseable {
  private final HttpClient client = HttpClient.newHttpClient();
  private final Duration timeout;
  private final int keptBytes;

  /// Of a reply's body, about the first `keptBytes` are kept.
  Http(Duration timeout, int keptBytes) {
    this.keptBytes = keptBytes;
    this.timeout = timeout;
  }

  static HttpRequest.Builder request(URI url) {
    // Over plain HTTP the client would offer an upgrade, at which some servers drop the body.
    boolean secure = "https".equalsIgnoreCase(url.getScheme());
    return HttpRequest.newBuilder(url)
        .version(secure ? Version.HTTP_2 : Version.HTTP_1_1)
        .header("User-Agent", "Weir")
        .header("Accept", "application/json, */*;q=0.5");
  }

  /// @throws IOException if no whole answer came, with a message that completes "No answer: ..."
  Reply send(HttpRequest request) throws IOException, InterruptedException {
    var body = new ByteArrayOutputStream();
    var call =
        client.sendAsync(
            request,
            BodyHandlers.ofByteArrayConsumer(
                chunk -> chunk.filter(_ -> body.size() < keptBytes).ifPresent(body::writeBytes)));
    try {
      var response = call.get(timeout.toNanos(), NANOSECONDS);
      return new Reply(response.statusCode(), response.headers(), Bytes.of(body.toByteArray()));
    } catch (TimeoutException late) {
      throw new IOException("the timeout of " + timeout.toMillis() + " ms ran out", late);
    } catch (ExecutionException failed) {
      throw new IOException(
          explain(failed.getCause() == null ? failed : failed.getCause()), failed);
    } finally {
      call.cancel(true);
    }
  }

  /// The client's commonest failures have no message.
  private static String explain(Throwable failure) {
    for (var cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnresolvedAddressException) {
        return "the host name is not known";
      }
    }
    if (failure.getMessage() != null) {
      return failure.getMessage();
    }
    return failure instanceof ConnectException
        ? "the connection was refused"
        : failure.getClass().getSimpleName();
  }

  @Override
  public void close() {
    client.shutdownNow();
  }
}
