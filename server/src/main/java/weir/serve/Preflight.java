package weir.serve;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import weir.fault.BadSetup;
import weir.fault.Dependency;

/// Finds what is wrong with a node's settings before anything is started or created.
final class Preflight {
  private static final int MAX_PORT = 65_535;

  private Preflight() {}

  /// The first way in which the options contradict each other.
  static Optional<String> misuse(ServeOptions options) {
    if (options.port < 0
        || options.port > MAX_PORT
        || (options.kafkaPort != null && (options.kafkaPort < 1 || options.kafkaPort > MAX_PORT))) {
      return Optional.of("A port is a number up to " + MAX_PORT + ".");
    }
    if (options.partitions < 1 || options.maxBacklog < 1) {
      return Optional.of("--partitions and --max-backlog are at least 1.");
    }
    if ((options.tlsCert == null) != (options.tlsKey == null)) {
      return Optional.of("Give --tls-cert and --tls-key together.");
    }
    if (options.kafka == null ? options.kafkaConfig != null : options.kafkaPort != null) {
      return Optional.of(
          "--kafka-config goes with --kafka, and --kafka-port with the embedded broker.");
    }
    if (options.adminKey != null && options.adminKey.isBlank()) {
      return Optional.of("WEIR_ADMIN_KEY is empty. Give it a long random value, or unset it.");
    }
    return missingServers(options);
  }

  // An embedded server is out of other processes' reach, so it will do only for a whole pipeline.
  private static Optional<String> missingServers(ServeOptions options) {
    if (options.roles.containsAll(Set.of(Role.INGESTION, Role.PROCESSING, Role.QUERY))) {
      return Optional.empty();
    }
    var missing =
        Stream.of(Dependency.values())
            .filter(dependency -> options.uses(dependency) && options.addressOf(dependency) == null)
            .map(dependency ->
                switch (dependency) {
                  case LOG -> "--kafka";
                  case STORE -> "--mongodb";
                  case CATALOG -> "--postgres";
                  case CACHE -> "--redis";
                })
            .collect(joining(", "));
    var roles = options.roles.stream().sorted().map(Role::toString).collect(joining(","));
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "--roles "
                + roles
                + " shares its servers with other processes, so it needs "
                + missing
                + ".");
  }

  /// Throws [BadSetup] for a file that cannot be read or a port that is taken.
  static void checkMachine(ServeOptions options) {
    for (var file :
        Arrays.asList(options.pipeline, options.kafkaConfig, options.tlsCert, options.tlsKey)) {
      if (file != null && (!Files.isReadable(file) || Files.isDirectory(file))) {
        throw new BadSetup("Cannot read the file " + file + ".");
      }
    }
    try (var _ = new ServerSocket(options.port, 1, options.host)) {
      // Binding is the test.
    } catch (IOException failure) {
      throw new BadSetup(
          "Cannot listen on %s port %d: %s. Stop what is using it, or choose another with --port."
              .formatted(options.host.getHostAddress(), options.port, failure.getMessage()));
    }
  }
}
