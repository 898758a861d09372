package weir.http;

import java.time.Duration;
import weir.fault.Problem;

/// Bounds the memory that requests in flight hold together, so that overload is a 429 and never a
/// full heap.
final class MemoryBudget {
  /// A request this small is not refused because of a huge one, until small ones overdraw the
  /// budget themselves.
  static final int SMALL = 64 << 10;

  /// Longer than a refused client is told to wait.
  private static final Duration SHORT_FOR = Duration.ofSeconds(3);

  private final long capacity;
  private final long mostForOne;
  private long small;
  private long large;
  private volatile long shortUntil = System.nanoTime();

  MemoryBudget(long heap) {
    capacity = heap / 4;
    mostForOne = heap / 16 * 9;
  }

  /// What one request holds. The request's stages use it one after the other.
  final class Share {
    private long held;
    private long unspent;
    private boolean released;

    /// Takes `bytes` from what is set aside, or else from the budget. Cheap enough to call for each
    /// record.
    ///
    /// @throws Problem 429 if other requests hold too much, 413 if it would not fit even alone
    void spend(long bytes) {
      if (bytes > unspent) {
        grow(Math.max(bytes - unspent, Math.min(held / 4, SMALL)));
      }
      unspent -= bytes;
    }

    /// Holds an estimate, so that a request for which there is no room is refused before the work.
    void setAside(long bytes) {
      long missing = Math.min(bytes, capacity / 2) - unspent;
      if (missing > 0) {
        grow(missing);
      }
    }

    /// Refuses as [#setAside] would, but holds nothing.
    void requireRoomFor(long bytes) {
      synchronized (MemoryBudget.this) {
        if (!fits(Math.min(bytes, capacity / 2))) {
          throw refusal();
        }
      }
    }

    /// Counts memory that is taken already.
    void hold(long bytes) {
      synchronized (MemoryBudget.this) {
        held = bytes;
        count(held, 1);
      }
    }

    private void grow(long bytes) {
      synchronized (MemoryBudget.this) {
        if (released) {
          return;
        }
        long wanted = held + bytes;
        // A refused request gives way at once, so that of those that compete one always gets
        // through.
        count(held, -1);
        held = 0;
        if (wanted > mostForOne) {
          throw new Problem(
              413,
              "request_too_large",
              "This request would take over %d MiB of memory, which is more than this node can spare. Send it in smaller parts, or give Weir a larger heap."
                  .formatted(mostForOne >> 20));
        }
        if (!fits(wanted)) {
          throw refusal();
        }
        hold(wanted);
        unspent += bytes;
      }
    }

    void release() {
      synchronized (MemoryBudget.this) {
        count(held, -1);
        held = 0;
        released = true;
      }
    }
  }

  Share share() {
    return new Share();
  }

  /// Whether a request has just been refused. Clients that hold memory and dawdle then lose it.
  boolean isShort() {
    return System.nanoTime() - shortUntil < 0;
  }

  // One request may overdraw the budget while it is nearly alone.
  private boolean fits(long share) {
    return share <= SMALL
        ? small + share <= capacity / 4
        : large + share <= capacity || large <= capacity / 16;
  }

  private Problem refusal() {
    shortUntil = System.nanoTime() + SHORT_FOR.toNanos();
    return new Problem(
        429,
        "overloaded",
        "Weir is busy with other requests, and took nothing of this one. Send it again shortly.");
  }

  private void count(long share, int sign) {
    if (share <= SMALL) {
      small += sign * share;
    } else {
      large += sign * share;
    }
  }
}
