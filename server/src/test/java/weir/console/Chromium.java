package weir.console;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ReducedMotion;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import weir.testing.RealServers;

/// The Chromium on the `PATH`, driven by Playwright.
final class Chromium implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Playwright playwright;
  private final Browser browser;

  Chromium() {
    var program = RealServers.program("chromium");
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(program)
                    .setArgs(List.of("--disable-gpu", "--disable-quic")));
    PlaywrightAssertions.setDefaultAssertionTimeout((double) PATIENCE.toMillis());
  }

  /// A tab with nothing stored, in a zone far from UTC.
  Tab newTab(URI weir) {
    var context =
        browser.newContext(
            new Browser.NewContextOptions()
                .setBaseURL(weir.toString())
                .setTimezoneId("Pacific/Auckland")
                .setReducedMotion(ReducedMotion.REDUCE));
    context.setDefaultTimeout((double) PATIENCE.toMillis());
    return new Tab(context.newPage(), weir);
  }

  @Override
  public void close() {
    playwright.close();
  }
}
