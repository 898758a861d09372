package weir.http;

import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/// Where and how the server listens.
///
/// @param allowedHosts names that requests may carry in `Host`, besides this machine's own
public record HttpSettings(
    InetAddress host, int port, List<String> allowedHosts, Optional<Tls> tls) {
  /// PEM files.
  public record Tls(Path certificate, Path key) {}

  public boolean isLoopback() {
    return host.isLoopbackAddress();
  }

  /// Whether anyone but this machine's users could reach it.
  public boolean isExposed() {
    return !isLoopback() || !allowedHosts.isEmpty();
  }
}
