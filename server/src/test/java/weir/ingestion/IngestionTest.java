package weir.ingestion;

import org.junit.jupiter.api.Nested;
import weir.testing.Setup;
import weir.testing.SharedWeir;

class IngestionTest {
  @Nested
  class Embedded extends SharedWeir implements IngestionContract {
    Embedded() {
      super(Setup.EMBEDDED);
    }
  }

  @Nested
  class OnRealServers extends SharedWeir implements IngestionContract {
    OnRealServers() {
      super(Setup.REAL_SERVERS);
    }
  }
}
