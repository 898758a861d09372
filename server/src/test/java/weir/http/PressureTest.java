package weir.http;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Timeout;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.SharedWeir;

/// Its Weir has a heap of 512 MB, and ends if that runs out.
@Timeout(300)
class PressureTest extends SharedWeir implements LimitsContract, OverloadContract {
  static final String PIPELINE =
      """
      sources:
        sink*: {steps: [drop-if: "true"]}
        headed: {headers: {copied: X-Copied}}
      """;

  PressureTest() {
    super(Setup.EMBEDDED);
  }

  @Override
  protected void configure(Installation installation) throws IOException {
    installation.with(
        "--pipeline",
        Files.writeString(installation.folder().resolve("pipeline.yaml"), PIPELINE).toString());
  }
}
