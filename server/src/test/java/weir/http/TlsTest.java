package weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import weir.testing.Api;
import weir.testing.Eventually;
import weir.testing.Setup;

class TlsTest {
  private static final String PASSWORD = "only-for-this-test";

  @Test
  void servesHttpsFromPemFilesAndLogsToAFile() throws Exception {
    try (var site = Setup.EMBEDDED.install()) {
      var store = selfSigned(site.folder().resolve("server.p12"));
      var certificate =
          pem(
              site.folder().resolve("cert.pem"),
              "CERTIFICATE",
              store.getCertificate("weir").getEncoded());
      var key =
          pem(
              site.folder().resolve("key.pem"),
              "PRIVATE KEY",
              store.getKey("weir", PASSWORD.toCharArray()).getEncoded());
      var log = site.folder().resolve("weir.log");
      var config =
          Files.writeString(
              site.folder().resolve("weir.conf"),
              "tls-cert = %s\ntls-key = %s\nlog-file = %s\n".formatted(certificate, key, log));
      var weir = site.withEnv("WEIR_LOG_LEVEL", "debug").serve("--config", config.toString());

      var trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(store);
      var tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      try (var client = HttpClient.newBuilder().sslContext(tls).build()) {
        var request =
            HttpRequest.newBuilder(weir.url().resolve("/api/ingestion/sources/a?wait=true"))
                .POST(HttpRequest.BodyPublishers.ofString("{\"n\":1}"))
                .build();
        var id =
            Api.JSON
                .readTree(client.send(request, HttpResponse.BodyHandlers.ofString()).body())
                .at("/recordIds/0")
                .asString();

        assertThat(weir.url().getScheme()).isEqualTo("https");
        Eventually.eventually()
            .until(() -> Files.readString(log).contains("Processed: recordId=" + id));
        assertThat(weir.output()).doesNotContain(id);
      }
    }
  }

  private static KeyStore selfSigned(Path file) throws Exception {
    var keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    var process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-alias",
                "weir",
                "-keyalg",
                "EC",
                "-dname",
                "CN=weir",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                file.toString(),
                "-storepass",
                PASSWORD)
            .start();
    assertThat(process.waitFor()).isZero();
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }

  private static Path pem(Path file, String kind, byte[] der) throws IOException {
    return Files.writeString(
        file,
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(kind, Base64.getMimeEncoder().encodeToString(der)));
  }
}
