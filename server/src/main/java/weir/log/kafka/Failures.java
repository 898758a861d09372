package weir.log.kafka;

import com.google.common.base.Throwables;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import weir.fault.BadSetup;
import weir.fault.Dependency;
import weir.fault.Outage;

/// Turns the exceptions of Kafka's clients into Weir's.
final class Failures {
  private Failures() {}

  /// Gives an [Outage] if waiting may help, and otherwise a [BadSetup].
  ///
  /// @param action what failed, with the permission it takes: "describe topic t (Describe)"
  static RuntimeException of(Throwable failure, KafkaSettings settings, String action) {
    var cause = find(failure, KafkaException.class).map(Throwable.class::cast).orElse(failure);
    return switch (cause) {
      case SslAuthenticationException e ->
          new BadSetup(
              "The TLS handshake with %s failed: %s. Check the ssl.* lines of --kafka-config."
                  .formatted(settings, rootMessage(e)));
      case AuthenticationException e ->
          new BadSetup(
              "%s refused the SASL login: %s. Check the sasl.* lines of --kafka-config."
                  .formatted(settings, rootMessage(e)));
      case AuthorizationException _ -> forbidden(action);
      case TimeoutException _ -> silent(settings);
      case RetriableException e -> outage("could not " + action + ": " + e.getMessage());
      default -> new BadSetup("Could not " + action + ": " + rootMessage(cause), cause);
    };
  }

  /// For a client that could not be made. The cause is left out: it may quote a password.
  static RuntimeException ofConstructing(KafkaException failure, KafkaSettings settings) {
    var root = Throwables.getRootCause(failure);
    if (rootMessage(root).contains("No resolvable bootstrap")) {
      return outage("no host of " + settings.servers() + " can be resolved");
    }
    boolean inJaas =
        Arrays.stream(root.getStackTrace())
            .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"));
    var reason =
        inJaas
            ? "sasl.jaas.config is not like: MODULE required username=\"NAME\" password=\"SECRET\";"
            : root instanceof KafkaException ? rootMessage(root) : root.toString();
    return new BadSetup("The Kafka client cannot use --kafka and --kafka-config: " + reason);
  }

  static BadSetup forbidden(String action) {
    return new BadSetup("Kafka does not permit Weir to " + action + ". Grant that in an ACL.");
  }

  static Outage silent(KafkaSettings settings) {
    return outage(
        settings
            + " does not answer. If it is up, check that security.protocol matches its listener");
  }

  static Outage outage(String reason) {
    return new Outage(Dependency.LOG, reason, null);
  }

  /// Once Weir runs, even a withdrawn permission is something to wait out.
  static Outage whileRunning(RuntimeException failure) {
    return failure instanceof Outage outage ? outage : outage(message(failure));
  }

  static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
    return Throwables.getCausalChain(failure).stream()
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }

  static String rootMessage(Throwable failure) {
    return message(Throwables.getRootCause(failure));
  }

  private static String message(Throwable failure) {
    return Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
  }
}
