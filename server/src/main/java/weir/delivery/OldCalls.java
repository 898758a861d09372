package weir.delivery;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import weir.concurrent.Mirror;
import weir.settings.Secret;

/// The wait between one engine's calls and the next one's, here or on another node. Without it the
/// API could finish a key's older record after a newer one.
final class OldCalls {
  /// A URL may have been changed because calls to it hang.
  private static final Duration OLD_URL_GRACE = Duration.ofSeconds(2);

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);

  private OldCalls() {}

  /// Returns once no call can be under way at `urls`. It heeds the orders that come meanwhile, so
  /// that a shorter timeout or another URL can end a long wait.
  ///
  /// @param timeout the one under which those calls began
  static void outwait(Supplier<List<Secret>> urls, Duration timeout, Gate gate) {
    var waited = Stopwatch.createStarted();
    for (var called = urls.get(); !called.isEmpty(); called = urls.get()) {
      var newest = gate.latest().delivery().settings();
      // Another node may start a call for as long as it trusts its last orders.
      var patience =
          Collections.disjoint(called, newest.urls())
              ? OLD_URL_GRACE
              : Comparators.min(timeout, newest.timeout()).plus(Mirror.TRUSTED_FOR);
      if (waited.elapsed().compareTo(patience) > 0) {
        return;
      }
      Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKS);
    }
  }
}
