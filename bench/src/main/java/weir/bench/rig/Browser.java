package weir.bench.rig;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import weir.bench.measure.Check;

/// The Chromium on the `PATH`.
public final class Browser implements AutoCloseable {
  // Playwright's own waits either need eval, which the console forbids, or poll too seldom.
  private static final String UNTIL_DRAWN =
      """
      async () => {
        const deadline = Date.now() + 60_000;
        while (!document.querySelector("main[aria-busy=false]") || document.querySelector(".loading")) {
          if (Date.now() > deadline) throw new Error("The page is still loading");
          await new Promise((again) => setTimeout(again, 5));
        }
      }
      """;

  private final Playwright playwright;
  private final Page page;

  public Browser() throws IOException, InterruptedException {
    var program = Path.of(Command.of("which", "chromium").run());
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    var options =
        new BrowserType.LaunchOptions()
            .setExecutablePath(program)
            .setArgs(List.of("--disable-gpu", "--disable-quic"));
    page = playwright.chromium().launch(options).newPage();
  }

  /// Loads a page of the console, and returns its text once nothing in it is loading.
  public String open(Http server, String path) {
    page.navigate(server.base().resolve(path).toString());
    page.evaluate(UNTIL_DRAWN);
    var failures = page.locator(".notice.bad:has(button)").allInnerTexts();
    Check.equal("Failures on " + path, failures, List.of());
    return page.innerText("main");
  }

  /// So that a page which refreshes itself does not go on asking.
  public void leave() {
    page.navigate("about:blank");
  }

  @Override
  public void close() {
    playwright.close();
  }
}
