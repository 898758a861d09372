package weir.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import weir.engine.Verdict.Failed;
import weir.settings.Secret;

/// Delivers the records that it is offered, at least once and in order per lane, on threads of its
/// own. Only [#stop] waits for the API. Safe to share between threads.
///
/// Offer records while it [#hasRoom], and [#drain] the outcomes. To change its settings, stop it
/// and offer what is left to a new one.
public final class Engine<T> {
  private static final long LEAST_ROOM = 8L << 20;
  private static final long MOST_ROOM = 64L << 20;

  /// Enough of a backlog is kept in view to find other keys for each of the concurrent calls.
  private static final long BATCHES_IN_VIEW = 8;

  /// What happened since the last [#drain].
  public record Progress<T>(List<Outcome<T>> outcomes, Calls calls) {}

  private final long origin = System.nanoTime();
  private final DeliverySettings settings;
  private final Requests requests;
  private final Api api;
  private final long room;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final List<Outcome<T>> outcomes = new ArrayList<>();
  private final Map<Batch<T>, Thread> inFlight = new HashMap<>();

  /// Those in flight that have gone out to the API, and do not merely wait for a token.
  private final Map<Batch<T>, Request.Route> sent = new HashMap<>();

  private final Scheduler<T> scheduler;
  private Calls calls = Calls.NONE;
  private long allowedUntil = Long.MAX_VALUE;
  private boolean stopped;

  private Engine(DeliverySettings settings) {
    var pace = settings.pace();
    this.settings = settings;
    this.requests = new Requests(settings);
    this.api = new Api(settings);
    this.scheduler = new Scheduler<>(pace, new SplittableRandom(), outcomes::add);
    long wanted =
        settings.bulk() == null ? 0 : BATCHES_IN_VIEW * pace.concurrency() * pace.maxBytes();
    this.room = Math.clamp(wanted, LEAST_ROOM, MOST_ROOM);
  }

  /// Starts an engine with nothing to send yet.
  ///
  /// @throws Unusable if a secret is missing or malformed
  public static <T> Engine<T> start(DeliverySettings settings) {
    var engine = new Engine<T>(settings);
    Thread.ofVirtual().name("delivery-dispatch").start(engine::dispatch);
    return engine;
  }

  /// Takes all of `parcels`, room or not. Those offered together are seen as one backlog.
  public void offer(List<Parcel<T>> parcels) {
    var items = new ArrayList<Item<T>>(parcels.size());
    var refused = new ArrayList<Outcome<T>>();
    for (var parcel : parcels) {
      try {
        items.add(requests.prepare(parcel));
      } catch (Refused fault) {
        refused.add(new Outcome.DeadLetter<>(parcel, fault.refusal()));
      }
    }
    change(() -> {
      long now = now();
      items.forEach(item -> scheduler.add(item, now));
      outcomes.addAll(refused);
    });
  }

  public boolean hasRoom() {
    return read(() -> scheduler.weight() < room);
  }

  public Progress<T> drain() {
    return read(() -> {
      var progress = new Progress<>(List.copyOf(outcomes), calls);
      outcomes.clear();
      calls = Calls.NONE;
      return progress;
    });
  }

  public Optional<Trouble<T>> trouble() {
    return read(() -> scheduler.trouble(now()));
  }

  /// Ends every back-off.
  public void retryNow() {
    change(scheduler::retryNow);
  }

  /// Makes a dead letter of a record that blocks, once any call that carries it has failed.
  public void skip(Predicate<T> which) {
    change(() -> scheduler.skip(parcel -> which.test(parcel.origin())));
  }

  /// Starts no call once `System.nanoTime()` has reached `deadline`. It serves for a pause, and for
  /// a lease that must end even if its holder hangs.
  public void allowUntil(long deadline) {
    change(() -> allowedUntil = deadline - origin);
  }

  /// The URLs, as the settings give them, at which a call is under way.
  public List<Secret> urlsInUse() {
    return read(
        () -> sent.values().stream().flatMap(route -> settings.urlOf(route).stream()).toList());
  }

  /// Starts no more calls, and waits up to `grace` for those that are under way. The API may still
  /// carry out one that is cut off, after a newer record of its key. Outcomes can be drained
  /// afterwards.
  ///
  /// @return the records with no outcome, in the order in which they were offered
  public List<Parcel<T>> stop(Duration grace) {
    var callers = new ArrayList<Thread>();
    change(() -> {
      stopped = true;
      sent.keySet().forEach(batch -> callers.add(inFlight.get(batch)));
    });
    long deadline = System.nanoTime() + grace.toNanos();
    try {
      for (var caller : callers) {
        caller.join(Duration.ofNanos(deadline - System.nanoTime()));
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return read(() -> {
      inFlight.values().forEach(Thread::interrupt);
      inFlight.clear();
      sent.clear();
      api.close();
      return scheduler.unfinished();
    });
  }

  private void dispatch() {
    lock.lock();
    try {
      while (!stopped) {
        long now = now();
        var batch = now < allowedUntil ? scheduler.start(now) : null;
        if (batch == null) {
          changed.awaitNanos(now < allowedUntil ? scheduler.dueAt() - now : Long.MAX_VALUE);
        } else {
          var items = batch.items();
          inFlight.put(
              batch, Thread.ofVirtual().name("delivery-call").start(() -> call(batch, items)));
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      lock.unlock();
    }
  }

  private void call(Batch<T> batch, List<Item<T>> items) {
    try {
      var request = requests.carrying(items);
      finish(batch, api.call(request, items.size(), () -> admit(batch, request.route())));
    } catch (InterruptedException _) {
      // Cut off by a stop, which hands the records back.
    } catch (RuntimeException | Error fault) {
      // The message is left out, since the HTTP client quotes headers in its own.
      var error = "The call could not be made: " + fault.getClass().getName() + ".";
      finish(batch, new Failed(Failed.Kind.HOLD, error));
    }
  }

  private boolean admit(Batch<T> batch, Request.Route route) {
    return read(() -> {
      if (stopped || now() >= allowedUntil) {
        return false;
      }
      sent.put(batch, route);
      calls = calls.plus(Calls.one(batch.piece().size()));
      return true;
    });
  }

  private void finish(Batch<T> batch, Verdict verdict) {
    change(() -> {
      sent.remove(batch);
      if (inFlight.remove(batch) != null) {
        scheduler.finish(batch, verdict, now());
      }
    });
  }

  private long now() {
    return System.nanoTime() - origin;
  }

  private <V> V read(Supplier<V> reading) {
    lock.lock();
    try {
      return reading.get();
    } finally {
      lock.unlock();
    }
  }

  private void change(Runnable change) {
    lock.lock();
    try {
      change.run();
      changed.signal();
    } finally {
      lock.unlock();
    }
  }
}
