package weir.serve;

import static java.util.Objects.requireNonNullElse;

import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;
import weir.fault.Dependency;
import weir.http.HttpSettings;
import weir.settings.Units;

/// The settings of a node. Each is an option, a `WEIR_*` variable and a line of the config file.
public final class ServeOptions {
  enum LogLevel {
    ERROR,
    WARN,
    INFO,
    DEBUG
  }

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Folder of the embedded servers. Default: weir-data.")
  Path data = Path.of("weir-data");

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Address to listen on. Any but loopback needs API keys. Default: 127.0.0.1.")
  InetAddress host = InetAddress.getLoopbackAddress();

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "HTTP port; 0 takes a free one. Default: 8080.")
  int port = 8080;

  @Option(
      names = "--pipeline",
      paramLabel = "FILE",
      description = "Pipeline file to apply, if it has changed since the last start.")
  @Nullable Path pipeline;

  @Option(
      names = "--roles",
      paramLabel = "ROLE",
      split = ",",
      description = "Some of ingestion, processing, query and delivery. Default: all.")
  Set<Role> roles = EnumSet.allOf(Role.class);

  @Option(
      names = "--kafka",
      paramLabel = "HOSTS",
      description = "Kafka brokers, as host:port,... Default: a broker in this process.")
  @Nullable String kafka;

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "Kafka client properties, for SASL and TLS.")
  @Nullable Path kafkaConfig;

  @Option(
      names = "--kafka-port",
      paramLabel = "N",
      description = "Open the embedded broker to other programs on this loopback port.")
  @Nullable Integer kafkaPort;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Partitions of the topics that Weir creates on --kafka. Default: 12.")
  int partitions = 12;

  @Option(
      names = "--log-retention",
      paramLabel = "TIME",
      converter = Durations.class,
      description =
          "How long topics keep what all readers have passed. If given, it holds for topics that Weir did not create too. Default: 7d.")
  @Nullable Duration logRetention;

  @Option(
      names = "--accept-topic-retention",
      description = "Start although an existing topic has a retention limit.")
  boolean acceptTopicRetention;

  @Option(
      names = "--max-backlog",
      paramLabel = "N",
      description = "Unprocessed records past which ingestion answers 429. Default: 100000000.")
  long maxBacklog = 100_000_000;

  @Option(
      names = "--mongodb",
      paramLabel = "URI",
      description = "MongoDB for the records. Default: SQLite in the data folder.")
  @Nullable String mongodb;

  @Option(
      names = "--postgres",
      paramLabel = "URL",
      description =
          "Postgres for the catalog, as postgresql:// or jdbc:. Default: SQLite in the data folder.")
  @Nullable String postgres;

  @Option(
      names = "--redis",
      paramLabel = "URL",
      description = "Redis for latest records and cached pages. Default: this process's memory.")
  @Nullable String redis;

  @Option(
      names = "--admin-key",
      paramLabel = "KEY",
      description =
          "The first API key. Give it as WEIR_ADMIN_KEY, since other users can see options.")
  @Nullable String adminKey;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "PEM certificate chain, to serve HTTPS.")
  @Nullable Path tlsCert;

  @Option(names = "--tls-key", paramLabel = "FILE", description = "PEM private key of --tls-cert.")
  @Nullable Path tlsKey;

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      split = ",",
      description = "A host name that requests may use. Needs API keys. May repeat.")
  List<String> allowedHosts = new ArrayList<>();

  @Option(
      names = "--log-level",
      paramLabel = "LEVEL",
      description = "error, warn, info or debug. Default: info.")
  LogLevel logLevel = LogLevel.INFO;

  @Option(
      names = "--log-file",
      paramLabel = "FILE",
      description = "Write the log here instead of to standard error.")
  @Nullable Path logFile;

  static final class Durations implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        return Units.duration(text);
      } catch (IllegalArgumentException mistake) {
        throw new TypeConversionException(mistake.getMessage());
      }
    }
  }

  boolean runs(Role role) {
    return roles.contains(role);
  }

  boolean uses(Dependency dependency) {
    return roles.stream().anyMatch(role -> role.uses().contains(dependency));
  }

  /// The address that was given for a server, or null for the embedded one.
  @Nullable String addressOf(Dependency dependency) {
    return switch (dependency) {
      case LOG -> kafka;
      case STORE -> mongodb;
      case CATALOG -> postgres;
      case CACHE -> redis;
    };
  }

  Duration logRetention() {
    return requireNonNullElse(logRetention, Duration.ofDays(7));
  }

  HttpSettings http() {
    var tls = tlsCert == null || tlsKey == null ? null : new HttpSettings.Tls(tlsCert, tlsKey);
    return new HttpSettings(host, port, allowedHosts, Optional.ofNullable(tls));
  }
}
