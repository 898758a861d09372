package weir.log.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.log.Reading.patiently;

import com.google.common.base.Throwables;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fault.BadSetup;
import weir.log.Outgoing;
import weir.log.Reading;
import weir.testing.TestBroker;
import weir.value.Bytes;

class SecuredKafkaTest {
  private static final String PASSWORD = "s3cretword";
  private static final String MODULE =
      "org.apache.kafka.common.security.plain.PlainLoginModule required ";

  private static TestBroker broker;
  private static String keystore;

  @BeforeAll
  static void startBroker(@TempDir Path folder) throws Exception {
    keystore = folder.resolve("broker.p12").toString();
    var keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    var making =
        new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=broker",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            keystore,
            "-storepass",
            PASSWORD);
    assertThat(making.start().waitFor()).isZero();

    var settings = new HashMap<>(trust());
    settings.put("listener.security.protocol.map", "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT");
    settings.put("ssl.keystore.location", keystore);
    settings.put("ssl.keystore.password", PASSWORD);
    settings.put("sasl.enabled.mechanisms", "PLAIN");
    settings.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
    settings.put(
        "listener.name.client.plain.sasl.jaas.config",
        login("admin", PASSWORD)
            .replace(";", " user_admin=%1$s user_weir=%1$s;".formatted(PASSWORD)));
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    settings.put("super.users", "User:admin;User:ANONYMOUS");
    broker = TestBroker.start(settings);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  private static Map<String, String> trust() {
    return Map.of("ssl.truststore.location", keystore, "ssl.truststore.password", PASSWORD);
  }

  private static String login(String user, String password) {
    return MODULE + "username=\"%s\" password=\"%s\";".formatted(user, password);
  }

  private static Map<String, String> client(String login) {
    var client = new HashMap<>(broker.clientProperties());
    client.putAll(trust());
    client.put("security.protocol", "SASL_SSL");
    client.put("sasl.mechanism", "PLAIN");
    client.put("sasl.jaas.config", login);
    return client;
  }

  private static KafkaLog open(Map<String, String> client, String topic) {
    return KafkaLog.open(new KafkaSettings(client, 1, false, false, false, Set.of(topic)));
  }

  private static void assertRefused(ThrowingCallable start, String cause) {
    assertThatThrownBy(start)
        .isInstanceOf(BadSetup.class)
        .hasMessageContaining(cause)
        .satisfies(e -> assertThat(Throwables.getStackTraceAsString(e)).doesNotContain(PASSWORD));
  }

  @Test
  void appendsAndReadsOverSaslWithTls() {
    try (var log = open(client(login("admin", PASSWORD)), "secure");
        var reading = new Reading(log.subscribe("secure", "g"))) {
      log.requireWrite("secure");
      log.requireRead("secure", "g");
      log.append(List.of(new Outgoing("secure", null, Bytes.utf8("hello")))).join();

      assertThat(reading.untilMessages(1).values()).containsExactly("hello");
    }
  }

  @Test
  void namesAFailedLoginWithoutShowingThePassword() {
    assertRefused(() -> open(client(login("nobody", PASSWORD)), "t"), "SASL");
    assertRefused(() -> open(client(MODULE + "password=a " + PASSWORD + ";"), "t"), "jaas");
  }

  @Test
  void namesACertificateThatIsNotTrusted() {
    var client = client(login("admin", PASSWORD));
    trust().keySet().forEach(client::remove);

    assertRefused(() -> open(client, "t"), "TLS");
  }

  @Test
  void namesTlsThatWasLeftOff() {
    assertRefused(() -> open(broker.clientProperties(), "t"), "expects TLS");
  }

  @Test
  void namesEachMissingPermissionInTurn() throws Exception {
    var client = client(login("weir", PASSWORD));
    try (var admin = Admin.create(new HashMap<>(client(login("admin", PASSWORD))))) {
      ThrowingCallable start =
          () -> {
            try (var log = open(client, "guarded")) {
              log.requireWrite("guarded");
              log.requireRead("guarded", "g");
            }
          };
      for (var operation : List.of("Describe", "Create", "Describe_Configs", "Write", "Read")) {
        var cause = "topic guarded (" + operation.replace("_", "") + ")";
        patiently().untilAsserted(() -> assertRefused(start, cause));
        var topic = new ResourcePattern(ResourceType.TOPIC, "guarded", PatternType.LITERAL);
        var entry =
            new AccessControlEntry(
                "User:weir", "*", AclOperation.fromString(operation), AclPermissionType.ALLOW);
        admin.createAcls(List.of(new AclBinding(topic, entry))).all().get();
      }
      patiently().untilAsserted(() -> assertRefused(start, "group g (Read)"));
    }
  }
}
