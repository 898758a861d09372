package weir.http;

import com.google.common.net.InetAddresses;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;

/// Keeps web pages from using a browser to reach Weir: by a name that resolves to this machine, or
/// by a request from another origin.
final class HostGuard {
  private final boolean loopback;
  private final Set<String> names = new HashSet<>(Set.of("localhost"));
  private final boolean anyName;

  HostGuard(HttpSettings settings) {
    loopback = settings.isLoopback();
    settings.allowedHosts().forEach(name -> names.add(name.toLowerCase(Locale.ROOT)));
    // Beyond loopback every request needs a key, so the name matters only if the operator listed
    // some.
    anyName = !loopback && settings.allowedHosts().isEmpty();
  }

  void check(HttpServerRequest request) {
    var authority = request.authority();
    if (authority != null && !isOwn(authority.host().toLowerCase(Locale.ROOT))) {
      throw new Problem(
          403,
          "foreign_host",
          "Weir does not answer to this host name. Use localhost, or start it with --allow-host NAME.");
    }
    var origin = request.getHeader(HttpHeaders.ORIGIN);
    if (origin != null && !isSameOrigin(origin.toLowerCase(Locale.ROOT), authority)) {
      throw new Problem(403, "foreign_origin", "Weir takes no requests from another site's pages.");
    }
  }

  private boolean isOwn(String host) {
    return anyName
        || host.equals("127.0.0.1")
        || names.contains(host)
        || (InetAddresses.isUriInetAddress(host)
            && (!loopback || InetAddresses.forUriString(host).isLoopbackAddress()));
  }

  // Behind a proxy that rewrites Host, the page's origin is one of the names that the operator
  // allowed.
  private boolean isSameOrigin(String origin, io.vertx.core.net.@Nullable HostAndPort authority) {
    var site = origin.replaceFirst("^https?://", "");
    var host = site.replaceFirst(":\\d+$", "");
    return (authority != null
            && site.equalsIgnoreCase(
                authority.host() + (authority.port() < 0 ? "" : ":" + authority.port())))
        || (!host.equals("localhost") && names.contains(host));
  }
}
