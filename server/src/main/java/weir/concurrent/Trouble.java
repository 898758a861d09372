package weir.concurrent;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import weir.fault.Outage;

/// Logs a lasting failure once when it begins and once when it ends. For one thread.
public final class Trouble {
  private final Logger log;
  private final String work;
  private @Nullable Object cause;

  public Trouble(Logger log, String work) {
    this.log = log;
    this.work = work;
  }

  public void met(Throwable failure) {
    Object kind = failure instanceof Outage outage ? outage.dependency() : failure.getClass();
    if (kind.equals(cause)) {
      return;
    }
    cause = kind;
    if (failure instanceof Outage) {
      log.warn("Waiting to go on with {}. {}", work, failure.getMessage());
    } else {
      log.error("Failed at {}, and will try again", work, failure);
    }
  }

  public void over() {
    if (cause != null) {
      cause = null;
      log.info("Going on with {}", work);
    }
  }
}
