package weir.http;

import weir.fault.Problem;

/// Bounds the memory that requests in flight hold together, so that overload is a 429 and never a
/// full heap.
final class MemoryBudget {
  /// A request this small is not refused because of a huge one, until small ones overdraw the
  /// budget themselves.
  private static final long SMALL = 64 << 10;

  private final long capacity;
  private long small;
  private long large;

  MemoryBudget(long capacity) {
    this.capacity = capacity;
  }

  /// What one request holds.
  final class Share {
    private long held;
    private boolean released;

    void grow(long bytes) {
      synchronized (MemoryBudget.this) {
        if (released) {
          return;
        }
        long wanted = held + bytes;
        count(held, -1);
        // A large request that is alone always fits: the limits on its size see to that.
        boolean fits =
            wanted <= SMALL
                ? small + wanted <= capacity / 4
                : large == 0 || large + wanted <= capacity;
        held = fits ? wanted : held;
        count(held, 1);
        if (!fits) {
          throw new Problem(
              429,
              "overloaded",
              "Weir is busy with other requests, and took nothing of this one. Send it again shortly.");
        }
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

  private void count(long share, int sign) {
    if (share <= SMALL) {
      small += sign * share;
    } else {
      large += sign * share;
    }
  }
}
