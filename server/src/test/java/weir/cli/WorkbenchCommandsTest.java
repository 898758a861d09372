package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.SharedWeir;

/// The commands that mend a pipeline, in the order in which someone would use them.
class WorkbenchCommandsTest extends SharedWeir {
  WorkbenchCommandsTest() {
    super(Setup.EMBEDDED);
  }

  @Override
  protected void configure(Installation installation) {
    installation.withEnv("WEIR_ADMIN_KEY", "first");
  }

  @Test
  void aFailingRuleIsFoundTriedAppliedAndReplayed() throws Exception {
    var strict =
        file("strict.yaml", "sources: {orders: {schema: {properties: {n: {type: number}}}}}");
    var mended =
        file(
            "mended.yaml",
            "sources: {orders: {steps: [cast: {n: number}, lookup: {table: names, by: n, into: name}]}}");
    weir(0, "apply", strict);
    api().ingest("orders", "{\"n\":\"1\"}\n{\"n\":\"2\"}\n{\"n\":\"many\"}");
    assertThat(weir(0, "dlq", "groups").json())
        .singleElement()
        .satisfies(group -> assertThat(group.get("count").count()).isEqualTo(3));

    assertThat(weir(1, "apply", mended).err()).contains("mended.yaml:1:", "names");
    weir(0, "lookup", "load", "names", file("names.csv", "n;word\n1;one\n2;two\n"));
    assertThat(weir(3, "try", mended, "--source", "orders").err()).contains("2 would be stored");
    assertThat(
            weir(
                    0,
                    "try",
                    mended,
                    "--source",
                    "orders",
                    "--input",
                    file("sample.csv", "n\n02\n"),
                    "--format",
                    "table")
                .out())
        .contains("\"word\":\"two\"");
    weir(0, "apply", mended);

    assertThat(
            weir(0, "dlq", "replay", "--source", "orders", "--dry-run")
                .json()
                .getFirst()
                .get("wouldResolve")
                .count())
        .isEqualTo(2);
    assertThat(weir(3, "dlq", "replay", "--all", "--format", "table").out())
        .contains("2 resolved, 1 failed again");
    var id = weir(0, "dlq", "list").json().getFirst().get("id").text();
    assertThat(weir(0, "dlq", "show", id, "--format", "table").out())
        .contains("cast_failed", "many");
    weir(2, "dlq", "discard");
    weir(0, "dlq", "discard", id);
    assertThat(
            weir(0, "delete", "orders", "--where", "n = 1")
                .json()
                .getFirst()
                .get("deleted")
                .count())
        .isEqualTo(1);
    assertThat(api().counts("orders")).isEqualTo(new weir.record.Counts(2, 0, 0, 1, 1));
  }

  @Test
  void checkNamesEveryMistakeWithItsLine() throws Exception {
    var run =
        weir(
            1, "check", file("wrong.yaml", "sources:\n  a:\n    stesp: []\n    retention: soon\n"));

    assertThat(run.err().lines())
        .hasSize(2)
        .satisfiesExactly(
            first -> assertThat(first).contains("wrong.yaml:3:", "steps"),
            second -> assertThat(second).contains("wrong.yaml:4:"));
  }

  @Test
  void aNewKeyIsAloneOnStdout() throws Exception {
    var key =
        weir(0, "keys", "create", "hall", "--scope", "ingest", "--source", "sensor-*")
            .out()
            .strip();
    api().as(key).post("/api/ingestion/sources/sensor-1", "{\"n\":1}").expect(202);

    weir(0, "keys", "revoke", "hall");
    assertThat(weir(0, "keys", "list").json().getFirst().get("revoked").isTrue()).isTrue();
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(site().folder().resolve(name), text).toString();
  }

  private Run weir(int exit, String... arguments) throws Exception {
    var run =
        Run.weir(site().folder(), weir().url().toString(), arguments)
            .env("WEIR_API_KEY", "first")
            .finish();
    assertThat(run.exit()).as(run.err()).isEqualTo(exit);
    return run;
  }
}
