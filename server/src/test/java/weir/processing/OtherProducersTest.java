package weir.processing;

import org.junit.jupiter.api.Nested;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.SharedWeir;

class OtherProducersTest {
  @Nested
  class Embedded extends SharedWeir implements OtherProducersContract {
    Embedded() {
      super(Setup.EMBEDDED);
    }

    @Override
    protected void configure(Installation installation) {
      installation.with("--kafka-port", "" + Installation.freePort());
    }

    @Override
    public String brokers() {
      return "127.0.0.1:" + site().option("--kafka-port");
    }
  }

  @Nested
  class OnRealServers extends SharedWeir implements OtherProducersContract {
    OnRealServers() {
      super(Setup.REAL_SERVERS);
    }

    @Override
    public String brokers() {
      return site().broker().address();
    }
  }
}
