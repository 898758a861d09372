package weir.log;

import static weir.testing.Eventually.eventually;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.awaitility.core.ConditionFactory;

/// Drives a subscription as a role would, and keeps all that it gave.
public final class Reading implements AutoCloseable {
  public final Subscription subscription;
  public final List<Slice> slices = new ArrayList<>();
  private final long start;

  public Reading(Subscription subscription) {
    this(subscription, Subscription.OLDEST);
  }

  public Reading(Subscription subscription, long start) {
    this.subscription = subscription;
    this.start = start;
  }

  public static ConditionFactory patiently() {
    return eventually().pollInSameThread().pollInterval(Duration.ofMillis(5));
  }

  public List<Slice> poll() {
    subscription.unpositioned().forEach(partition -> subscription.seek(partition, start));
    var polled = subscription.poll(Duration.ofMillis(50));
    slices.addAll(polled);
    return polled;
  }

  public Reading until(BooleanSupplier condition) {
    patiently()
        .until(() -> {
          poll();
          return condition.getAsBoolean();
        });
    return this;
  }

  public Reading untilMessages(int count) {
    return until(() -> messages().size() >= count);
  }

  public List<Message> messages() {
    return slices.stream().flatMap(slice -> slice.messages().stream()).toList();
  }

  public List<String> values() {
    return messages().stream().map(message -> String.valueOf(message.value())).toList();
  }

  @Override
  public void close() {
    subscription.close();
  }
}
