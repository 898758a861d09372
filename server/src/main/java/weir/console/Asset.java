package weir.console;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Map;
import java.util.regex.Pattern;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Request;
import weir.value.Bytes;

/// One of the console's packaged files.
record Asset(URL location, String contentType) {
  private static final String OWN = "/console/";
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

  /// Leaves no way to name a parent folder.
  private static final Pattern NAME = Pattern.compile("[a-z-]+/[A-Za-z-]+(?:\\.[a-z]+)+");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "svg", "image/svg+xml");

  /// Nothing from elsewhere and nothing inline. Trusted Types make the browser refuse to turn any
  /// string into markup.
  private static final String POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src 'self'",
          "style-src 'self'",
          "img-src 'self'",
          "connect-src 'self'",
          "base-uri 'none'",
          "form-action 'none'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'",
          "trusted-types 'none'");

  static Asset page() {
    return at(OWN + "index.html");
  }

  static Asset named(String folder, String file) {
    var name = folder + "/" + file;
    if (!NAME.matcher(name).matches()) {
      throw missing();
    }
    return at(folder.equals("uplot") ? UPLOT + file : OWN + name);
  }

  private static Asset at(String path) {
    var location = Asset.class.getResource(path);
    var type = TYPES.get(path.substring(path.lastIndexOf('.') + 1));
    if (location == null || type == null) {
      throw missing();
    }
    return new Asset(location, type);
  }

  private static Problem missing() {
    return Problem.notFound("The console has no such file.");
  }

  /// Browsers keep the file but ask each time, so that an upgrade shows at once.
  Reply replyTo(Request request) {
    var content = read();
    var tag = "\"" + Hashing.farmHashFingerprint64().hashBytes(content) + "\"";
    var reply =
        tag.equals(request.header("If-None-Match"))
            ? Reply.bytes(304, contentType, Bytes.utf8(""))
            : Reply.bytes(200, contentType, Bytes.of(content));
    return reply
        .with("ETag", tag)
        .with("Cache-Control", "no-cache")
        .with("Content-Security-Policy", POLICY);
  }

  private byte[] read() {
    try {
      return Resources.toByteArray(location);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
