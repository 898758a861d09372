package weir.cli;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/// A bar on stderr that counts records or bytes, if stderr is a terminal. It leaves nothing behind.
final class Progress implements AutoCloseable {
  private static final String CLEAR_LINE = "\033[K";
  private static final int WIDEST = 100;

  private volatile @Nullable ProgressBar bar;

  Progress(long total) {
    if (Terminal.errWidth() > 0 && total > 0) {
      bar =
          new ProgressBarBuilder()
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(
                  new DelegatingProgressBarConsumer(
                      line -> System.err.print(line + CLEAR_LINE + "\r"),
                      Math.min(WIDEST, Terminal.errWidth() - 1)))
              .build();
    }
  }

  void advance(long records) {
    var shown = bar;
    if (shown != null) {
      shown.stepBy(records);
    }
  }

  void say(String activity) {
    var shown = bar;
    if (shown != null) {
      shown.setExtraMessage(activity);
    }
  }

  @Override
  public void close() {
    var shown = bar;
    if (shown != null) {
      bar = null;
      shown.close();
      System.err.print(CLEAR_LINE);
    }
  }
}
