package weir.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.SharedWeir;

/// Gives each test a new tab on a locked Weir, and fails it if the page misbehaved.
abstract class InBrowser extends SharedWeir {
  static final String ADMIN_KEY = "a-long-key-for-the-console-tests";

  private Chromium chromium;
  Tab tab;

  InBrowser() {
    super(Setup.EMBEDDED);
  }

  @Override
  protected void configure(Installation installation) {
    installation.withEnv("WEIR_ADMIN_KEY", ADMIN_KEY);
  }

  @BeforeAll
  void launch() {
    chromium = new Chromium();
  }

  @BeforeEach
  void openTab() {
    tab = chromium.newTab(weir().url());
  }

  @AfterEach
  void closeTab() {
    tab.page().context().close();
    assertThat(tab.faults()).isEmpty();
  }

  @AfterAll
  void quit() {
    if (chromium != null) {
      chromium.close();
    }
  }

  void apply(String pipeline) {
    api().put("/api/pipeline", pipeline).expect(200);
  }
}
