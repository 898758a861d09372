package weir.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.Eventually.eventually;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.testing.Api;
import weir.testing.WeirProcess;

class DemoTest {
  private static final Pattern GREETING = Pattern.compile("(?s)ready at (\\S+).* removes (.+?)\n");

  @Test
  void theDemoFillsEveryFateIgnoresServerVariablesAndRemovesItsFolder(@TempDir Path folder)
      throws IOException, InterruptedException {
    var output = folder.resolve("output");
    var builder =
        new ProcessBuilder(WeirProcess.command(List.of("demo", "--port", "0")))
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().put("WEIR_POSTGRES", "not a URL");
    builder.environment().put("WEIR_DATA", folder.resolve("real").toString());
    var demo = builder.start();
    try {
      eventually()
          .until(() -> !demo.isAlive() || GREETING.matcher(Files.readString(output)).find());
      var greeting = GREETING.matcher(Files.readString(output));
      assertThat(greeting.find()).as(Files.readString(output)).isTrue();
      var api = new Api(URI.create(greeting.group(1)), null);
      var scratch = Path.of(greeting.group(2));

      for (var fate : List.of("stored", "duplicate", "filtered", "deadLettered")) {
        eventually().until(() -> api.get("/api/status").json().at("/counts/" + fate).asLong() > 0);
      }
      eventually()
          .until(() -> api.get("/api/deliveries/warehouse").json().get("delivered").asLong() > 0);
      assertTheSuggestedFixMendsTheSensor(api);
      assertThat(scratch).isNotEmptyDirectory();

      demo.destroy();
      assertThat(demo.waitFor()).isZero();
      assertThat(scratch).doesNotExist();
      assertThat(folder.resolve("real")).doesNotExist();
    } finally {
      demo.destroy();
    }
  }

  private static void assertTheSuggestedFixMendsTheSensor(Api api) {
    var uncommented = api.get("/api/pipeline").text().replaceAll("# (- set:| +celsius:)", "$1");
    api.put("/api/pipeline", uncommented).expect(200);
    var dryRun =
        api.post("/api/dead-letters/replay", "{\"source\":\"sensor-hall\",\"dryRun\":true}")
            .expect(200);
    assertThat(dryRun.get("wouldResolve").asLong())
        .isPositive()
        .isEqualTo(dryRun.get("selected").asLong());
  }
}
