package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.engine.testing.FakeApi;
import weir.engine.testing.FakeApi.Answer;
import weir.testing.Setup;

final class DeliveryCommandTest {
  @TempDir Path folder;
  private String url;

  private Run weir(String... args) throws Exception {
    return Run.weir(folder, url, args).finish();
  }

  private String field(String name, String... args) throws Exception {
    return weir(args).json().getFirst().get(name).toString();
  }

  @Test
  void aHeldDeliveryNeedsAttentionAndIsSteeredFromTheCommandLine() throws Exception {
    try (var site = Setup.EMBEDDED.install();
        var target = new FakeApi()) {
      var api = site.serve().api();
      url = api.url().toString();
      target.answer(_ -> Answer.of(403));
      api.put("/api/pipeline", "deliveries: {crm: {sources: a, url: '" + target.url("/") + "'}}")
          .expect(200);
      api.ingest("a", "{\"n\":1}");
      eventually().until(() -> api.get("/api/deliveries").text().contains("\"held\""));

      var status = weir("status", "--format", "table");
      assertThat(status.exit()).isEqualTo(3);
      assertThat(status.out()).contains("crm is held, lag 1");
      assertThat(weir("delivery", "list", "--format", "table").out()).contains("crm", "held");

      assertThat(field("state", "delivery", "pause", "crm")).isEqualTo("\"paused\"");
      assertThat(weir("delivery", "skip", "crm").exit()).isZero();
      eventually().until(() -> api.deadLetters("code=skipped").size() == 1);
      target.answer(_ -> Answer.OK);
      assertThat(field("lag", "delivery", "rewind", "crm", "--to", "-1h")).isEqualTo("1");
      assertThat(field("state", "delivery", "resume", "crm")).isEqualTo("\"running\"");
      eventually().until(() -> target.taken().size() == 1);
    }
  }
}
