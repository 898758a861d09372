package weir.log.kafka;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.kafka.common.utils.Utils;
import weir.fault.BadSetup;

/// Keeps a client without TLS away from a listener with it. Kafka's client would read the TLS alert
/// as the length of a 336 MiB reply, and run out of heap.
final class TlsMismatch {
  private static final int PATIENCE_MILLIS = 2_000;
  private static final byte[] API_VERSIONS =
      HexFormat.of().parseHex("0000000a0012000000000001ffff");
  private static final byte[] TLS_ALERT = {0x15, 0x03};

  private TlsMismatch() {}

  /// Asks the first bootstrap server that answers.
  ///
  /// @throws weir.fault.Outage if none does
  static void ruleOut(KafkaSettings settings) {
    var protocol = settings.clientProperties().getOrDefault("security.protocol", "");
    if (settings.alone() || protocol.strip().toUpperCase(Locale.ROOT).endsWith("SSL")) {
      return;
    }
    for (var server : Splitter.on(',').trimResults().omitEmptyStrings().split(settings.servers())) {
      try (var socket = new Socket()) {
        socket.connect(address(server), PATIENCE_MILLIS);
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.getOutputStream().write(API_VERSIONS);
        if (Arrays.equals(socket.getInputStream().readNBytes(TLS_ALERT.length), TLS_ALERT)) {
          throw new BadSetup(
              "Kafka at %s expects TLS. Set security.protocol to SSL or SASL_SSL in --kafka-config."
                  .formatted(server));
        }
        return;
      } catch (IOException _) {
        // The next may be up.
      }
    }
    throw Failures.silent(settings);
  }

  private static InetSocketAddress address(String server) {
    var host = Utils.getHost(server);
    var port = Utils.getPort(server);
    if (host == null || port == null || port > 65_535) {
      throw new BadSetup("--kafka takes HOST:PORT, or several with commas between them.");
    }
    return new InetSocketAddress(host, port);
  }
}
