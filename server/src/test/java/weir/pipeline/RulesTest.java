package weir.pipeline;

import org.junit.jupiter.api.Nested;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.SharedWeir;

class RulesTest {
  abstract static class WithSecret extends SharedWeir implements RulesContract {
    WithSecret(Setup setup) {
      super(setup);
    }

    @Override
    protected void configure(Installation installation) {
      installation.withEnv("WEIR_SECRET_GH", SECRET + "\n");
    }
  }

  @Nested
  class Embedded extends WithSecret {
    Embedded() {
      super(Setup.EMBEDDED);
    }
  }

  @Nested
  class OnRealServers extends WithSecret {
    OnRealServers() {
      super(Setup.REAL_SERVERS);
    }
  }
}
