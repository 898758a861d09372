package weir.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// One connection to a Weir, for what no HTTP client would do. Each character sent is one byte.
public final class Wire implements Closeable {
  private static final Pattern LENGTH = Pattern.compile("(?i)\r\ncontent-length: (\\d+)");

  /// The body of a streamed reply is left unread.
  public record Reply(int status, String head, String body) {
    public String code() {
      return Api.JSON.readTree(body).path("code").asString();
    }
  }

  private final Socket socket = new Socket();
  private final InputStream in;
  private final String key;

  public Wire(Api api) throws IOException {
    key = api.key();
    socket.setReceiveBufferSize(64 << 10);
    socket.setSoTimeout((int) Duration.ofMinutes(2).toMillis());
    socket.setTcpNoDelay(true);
    socket.connect(new InetSocketAddress(api.url().getHost(), api.url().getPort()));
    in = new BufferedInputStream(socket.getInputStream());
  }

  /// Sends a request up to its body. Takes a line such as `GET /`, and whole header lines.
  public Wire head(String request, String... headers) throws IOException {
    var lines = new ArrayList<>(List.of(request + " HTTP/1.1"));
    lines.addAll(List.of(headers));
    lines.add("Host: localhost");
    if (key != null) {
      lines.add("Authorization: Bearer " + key);
    }
    return send(String.join("\r\n", lines) + "\r\n\r\n");
  }

  public Wire send(String bytes) throws IOException {
    socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    return this;
  }

  public boolean hasReply() throws IOException {
    return in.available() > 0;
  }

  public Reply reply() throws IOException {
    var head = new StringBuilder();
    while (head.length() < 4 || !head.substring(head.length() - 4).equals("\r\n\r\n")) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException("Closed without a reply");
      }
      head.append((char) next);
    }
    var length = LENGTH.matcher(head);
    var body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
    return new Reply(
        Integer.parseInt(head.substring(9, 12)), head.toString(), new String(body, UTF_8));
  }

  /// Reads until Weir closes the connection, and returns how many bytes came.
  public long awaitClose() throws IOException {
    return in.transferTo(OutputStream.nullOutputStream());
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
