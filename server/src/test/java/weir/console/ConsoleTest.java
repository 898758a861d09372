package weir.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.BDDAssertions.then;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.engine.testing.FakeApi;
import weir.testing.Api;
import weir.testing.RealServers;

class ConsoleTest extends InBrowser {
  private static final String READINGS =
      """
      at,room,celsius,level
      2026-03-01 10:00:00,hall,19.5,3
      2026-03-01 11:00:00,hall,21.5,4
      2026-03-01 10:00:00,roof,4,high
      2026-03-01 11:00:00,roof,23,5
      """;

  @Test
  void aDroppedFileIsFilteredAndChartedAndItsDeadLetterMendedAndStored() {
    var rules = "sources:\n  rooms:\n    steps:\n%s      - cast: {level: integer}\n";
    apply(rules.formatted(""));
    tab.signIn("/", ADMIN_KEY);

    tab.drop("rooms.csv", READINGS.getBytes(UTF_8));
    tab.press("Send");
    tab.sees("4 records settled");
    assertThat(tab.figure("Dead letter")).hasText("1");

    tab.follow("See the records");
    assertThat(tab.column(4)).hasText(new String[] {"23", "21.5", "19.5"});
    tab.type("Where", "celsius > ) 20");
    tab.press("Filter");
    assertThat(tab.all("mark")).hasText(")");
    tab.type("Where", "celsius > 20");
    tab.press("Filter");
    assertThat(tab.column(4)).hasText(new String[] {"23", "21.5"});

    tab.follow("Chart");
    tab.choose("Group by", "room");
    tab.sees("Average of celsius by room");
    tab.all("summary").click();
    assertThat(tab.all("details td")).hasText(new String[] {"2026-03-01 11:00:00", "21.5", "23"});
    assertThat(tab.all("canvas")).isVisible();

    tab.page().locator(".sections [href='/dead-letters']").click();
    tab.all("tr:has-text('rooms') a").click();
    tab.press("Dry run");
    tab.sees("0 of 1 would resolve");
    tab.all("td a").click();
    assertThat(tab.all("mark")).hasText("\"level\": \"high\"");

    tab.follow("Fix the rules");
    tab.type(
        "Pipeline file", rules.formatted("      - set: {level: 'level = \"high\" ? 9 : level'}\n"));
    tab.press("Try");
    assertThat(tab.all(".pair mark")).hasText(new String[] {"\"level\": \"high\"", "\"level\": 9"});
    tab.press("Apply");
    tab.follow("Back to the dead letters");
    tab.press("Dry run");
    tab.sees("1 of 1 would resolve");
    tab.press("Replay");
    tab.sees("Replayed: 1 resolved, 0 failed again");

    tab.page().navigate("/sources/rooms?where=level%3D9");
    assertThat(tab.column(3)).hasText("roof");
    assertThat(tab.figure("Stored")).hasText("4");
    assertThat(tab.figure("Dead letter")).hasText("0");
  }

  @Test
  void markupShowsAsTextAndAnOddNameSurvivesReloadAndBack() {
    var source = "<img src=x onerror=alert(1)> 50%2F+?#&\\ é";
    var field = "<u>key";
    var value = "<u>value</u><script>alert(1)</script>";
    apply("sources:\n  '<img*':\n    steps:\n      - cast: {'%s': number}\n".formatted(field));
    api()
        .ingest(
            source,
            Api.JSON.writeValueAsString(
                List.of(Map.of(field, 1, "v", value), Map.of(field, value))));
    var injected = tab.all("img, u, script");

    tab.signIn("/sources", ADMIN_KEY);
    tab.follow(source);
    tab.page().reload();
    assertThat(tab.all("h1")).hasText(source);
    assertThat(tab.all("th")).containsText(new String[] {field});
    tab.sees(value);
    assertThat(injected).hasCount(0);

    tab.all(".tabs").getByText("Dead letters").click();
    assertThat(tab.all("td.prose")).containsText("<u>value</u>");
    tab.all("td a").click();
    assertThat(tab.all("mark")).hasText("\"%s\": \"%s\"".formatted(field, value));
    assertThat(tab.all(".notice")).containsText("<u>value</u>");
    assertThat(injected).hasCount(0);

    tab.press("Discard");
    tab.confirm("Discard");
    assertThat(tab.all("h1 .pill")).hasText("discarded");
    tab.page().goBack();
    tab.page().goBack();
    assertThat(tab.all("h1")).hasText(source);
  }

  @Test
  void numbersKeepEveryDigitInTablesRecordsTrialsAndExports() throws IOException {
    var numbers = "\"a\":9007199254740993,\"b\":0.1234567890123456789";
    apply("sources:\n  digits:\n    steps:\n      - require: $not($exists(bad))\n");
    api().ingest("digits", "{%s}\n{%<s,\"bad\":1}".formatted(numbers));

    tab.signIn("/sources/digits", ADMIN_KEY);
    assertThat(tab.all("td.figure"))
        .hasText(new String[] {"9007199254740993", "0.1234567890123456789"});
    var download = tab.page().waitForDownload(() -> tab.press("NDJSON"));
    then(Files.readString(download.path())).contains(numbers);
    tab.all("td a").click();
    tab.sees("\"a\": 9007199254740993");

    tab.page().navigate("/pipeline?source=digits&records=dead-letters");
    tab.press("Try");
    tab.sees("\"b\": 0.1234567890123456789");
  }

  @Test
  void aFileWithTimesChartsOverItsOwnDaysWithNoRule() throws IOException {
    var file = Files.readAllBytes(RealServers.data().resolve("machine-temperature.csv"));
    tab.signIn("/upload", ADMIN_KEY);
    tab.drop("machine-temperature.csv", file);
    tab.press("Send");
    tab.follow("See the records");
    tab.follow("Chart");

    tab.sees(
        "22,695 records from 2013-12-02 18:00:00 to 2014-02-19 12:00:00 UTC, a point every 6h");
  }

  @Test
  void aRefusedFileSaysWhyAndGoesInWithTheOptionThatItNames() {
    tab.signIn("/upload", ADMIN_KEY);
    tab.drop("towns", "town,zip\nMálaga,29001\n".getBytes(ISO_8859_1));
    tab.press("Send");
    assertThat(tab.all("[role=alert]")).containsText("charset");

    tab.type("charset", "latin1");
    tab.press("Send");
    tab.follow("See the records");
    assertThat(tab.column(2)).hasText("Málaga");
  }

  @Test
  void aKeySeesOnlyItsSourcesAndScopesUntilItIsRevoked() {
    var order = "{\"name\":\"viewer\",\"scopes\":[\"read\"],\"source\":\"team-*\"}";
    var key = api().post("/api/keys", order).expect(201).get("key").asString();
    api().ingest("team-a", "{\"n\":1}");
    api().ingest("others", "{\"n\":1}");

    tab.page().navigate("/");
    tab.type("API key", "wrong");
    tab.press("Sign in");
    tab.sees("Weir does not know this key");
    tab.signIn("/pipeline", key);
    tab.sees("This needs the scope admin");
    assertThat(tab.page().locator(".sections a")).hasText(new String[] {"Overview", "Sources"});
    tab.follow("Sources");
    assertThat(tab.column(1)).hasText("team-a");

    tab.follow("team-a");
    tab.type("Where", "n > 2");
    tab.press("Filter");
    tab.sees("No record matches");
    tab.follow("Live tail");
    assertThat(tab.all(".pill")).hasText("live");
    api().ingest("team-a", "{\"n\":2}\n{\"n\":3}");
    assertThat(tab.column(2)).hasText("3");

    api().send("DELETE", "/api/keys/viewer", new byte[0]).expect(200);
    tab.sees("Your key is no longer valid");
  }

  @Test
  void theEditorMarksMistakesKeepsADraftAndDoesNotOverwriteAnothersChange() {
    var owned = "sources:\n  shared:\n    owner: %s\n";
    apply(owned.formatted("first"));
    tab.signIn("/pipeline", ADMIN_KEY);
    tab.type("Pipeline file", "sources:\n  shared:\n    onwer: mine\n");
    tab.press("Apply");
    assertThat(tab.all(".line.bad")).hasText("onwer: mine");

    tab.type("Pipeline file", owned.formatted("mine"));
    assertThat(tab.all(".outdated")).containsText("1 mistake");
    apply(owned.formatted("theirs"));
    tab.page().reload();
    tab.press("Apply");
    tab.sees("While you edited");
    then(api().get("/api/pipeline").text()).contains("theirs");

    tab.press("Replace theirs");
    tab.sees("is in use on every node");
    tab.follow("Versions");
    assertThat(tab.all(".line:is(.good, .bad)"))
        .hasText(new String[] {"- owner: theirs", "+ owner: mine"});
  }

  @Test
  void aHeldDeliveryShowsWhyAndCanBeSkippedPausedAndResumed() {
    try (var crm = new FakeApi()) {
      crm.answer(call -> FakeApi.Answer.of(call.body().contains("blocker") ? 403 : 200));
      apply("deliveries:\n  crm:\n    sources: [contacts]\n    url: " + crm.url("/") + "\n");
      api().ingest("contacts", "{\"name\":\"blocker\"}");
      var state = tab.all("h2 .pill");

      tab.signIn("/deliveries", ADMIN_KEY);
      assertThat(state).hasText("held");
      assertThat(tab.all(".notice")).containsText("403");
      tab.press("Skip");
      tab.confirm("Skip");
      assertThat(tab.figure("Dead letters")).hasText("1");

      tab.press("Pause");
      assertThat(state).hasText("paused");
      api().ingest("contacts", "{\"name\":\"next\"}");
      assertThat(tab.figure("Waiting")).hasText("1");
      tab.press("Resume");
      assertThat(tab.figure("Delivered")).hasText("1");
      apply("sources: {}");
    }
  }

  @Test
  void tenThousandSourcesArePagedAndFoundByKeyboard() {
    var envelopes =
        IntStream.range(0, 10_000)
            .mapToObj("{\"source\":\"unit-%04d\",\"payload\":{\"n\":1}}"::formatted);
    api().post("/api/ingestion", envelopes.collect(joining("\n"))).expect(202);
    api().awaitSettled();

    tab.signIn("/sources?find=unit-", ADMIN_KEY);
    tab.follow("Next page");
    tab.sees("101 to 200 of 10,000");
    assertThat(tab.column(1)).hasCount(100);
    tab.page().keyboard().press("/");
    tab.page().keyboard().press("End");
    tab.page().keyboard().type("9999");
    assertThat(tab.column(1)).hasText("unit-9999");
  }

  @Test
  void everyViewLoadsByItsOwnUrlAndFitsAPhone() {
    apply("sources:\n  phone:\n    owner: mobile\n");
    var recordId =
        api()
            .ingest("phone", "{\"n\":1,\"text\":\"%s\"}\n{}".formatted("x".repeat(300)))
            .at("/recordIds/0")
            .asString();
    var letterId = api().deadLetters("source=phone").getFirst().get("id").asString();
    tab.page().setViewportSize(360, 740);
    tab.signIn("/", ADMIN_KEY);

    for (var route : ConsoleRoutes.routes()) {
      var path = route.path();
      if (!path.startsWith("/console/")) {
        var id = path.startsWith("/sources") ? recordId : letterId;
        tab.page()
            .navigate(
                path.replace("{source}", "phone").replace("{version}", "1").replace("{id}", id));
        tab.awaitView();
        assertThat(tab.all("h1")).isVisible();
        assertThat(tab.named(LINK, "Overview")).isInViewport();
        then(tab.page().evaluate("document.documentElement.scrollWidth")).as(path).isEqualTo(360);
      }
    }
    tab.page().navigate("/dead-letters/list?source=phone");
    assertThat(tab.all("td.prose"))
        .isInViewport(
            new com.microsoft.playwright.assertions.LocatorAssertions.IsInViewportOptions()
                .setRatio(1));
  }

  @Test
  void filesComeWithAPolicyAreRevalidatedAndReachNothingElse() {
    var anyone = api().as(null);
    var script = anyone.get("/console/app/main.js");
    then(anyone.get("/").header("Content-Security-Policy")).contains("default-src 'none'");
    then(anyone.get("/console/app/main.js", "If-None-Match", script.header("ETag")).status())
        .isEqualTo(304);
    anyone.get("/console/app/none.js").expectProblem(404, "not_found");
    anyone.get("/console/app/..%2Findex.html").expectProblem(404, "not_found");
  }
}
