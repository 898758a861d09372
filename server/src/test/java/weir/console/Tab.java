package weir.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/// The console as a user meets it: by the names of its links, buttons and boxes.
final class Tab {
  private static final String DROP =
      """
      ([name, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), c => c.charCodeAt(0))], name));
        document.querySelector("main").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
      }\
      """;

  private final Page page;
  private final List<String> faults = new ArrayList<>();

  Tab(Page page, URI weir) {
    this.page = page;
    page.onPageError(faults::add);
    page.onConsoleMessage(message -> {
      if (message.type().equals("error") && !message.text().startsWith("Failed to load resource")) {
        faults.add(message.text());
      }
    });
    page.onRequest(request -> {
      if (!request.url().startsWith(weir + "/")) {
        faults.add("A request went to " + request.url());
      }
    });
  }

  Page page() {
    return page;
  }

  /// Script errors, breaches of the content policy, and requests to anywhere but Weir.
  List<String> faults() {
    return faults;
  }

  void signIn(String path, String key) {
    page.navigate(path);
    type("API key", key);
    press("Sign in");
    assertThat(button("Sign out")).isVisible();
  }

  Locator named(AriaRole role, String name) {
    return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  Locator button(String name) {
    return named(AriaRole.BUTTON, name);
  }

  Locator box(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  Locator all(String selector) {
    return page.locator("main").locator(selector);
  }

  void press(String button) {
    button(button).click();
  }

  void confirm(String verb) {
    page.locator("dialog").getByText(verb, new Locator.GetByTextOptions().setExact(true)).click();
  }

  void follow(String link) {
    named(AriaRole.LINK, link).first().click();
    awaitView();
  }

  void type(String label, String text) {
    box(label).fill(text);
  }

  void choose(String label, String option) {
    named(AriaRole.COMBOBOX, label).selectOption(option);
    awaitView();
  }

  void drop(String name, byte[] content) {
    awaitView();
    page.evaluate(DROP, List.of(name, Base64.getEncoder().encodeToString(content)));
  }

  void awaitView() {
    assertThat(page.locator("main")).hasAttribute("aria-busy", "false");
    assertThat(all(".loading")).hasCount(0);
  }

  void sees(String text) {
    assertThat(page.locator("main")).containsText(text);
  }

  /// The figure under a label, such as `Stored`.
  Locator figure(String label) {
    return all(".figures > div")
        .filter(new Locator.FilterOptions().setHasText(label))
        .locator("dd");
  }

  /// The cells of a table's column, counted from 1.
  Locator column(int number) {
    return all("td:nth-child(" + number + ")");
  }
}
