package weir.testing;

import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/// One running Weir for all the tests of a class, which keep apart by their sources.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class SharedWeir {
  private final Setup setup;
  private Installation site;
  private WeirProcess weir;

  protected SharedWeir(Setup setup) {
    this.setup = setup;
  }

  /// A chance to set options and variables.
  protected void configure(Installation installation) throws IOException {}

  @BeforeAll
  void serve() throws IOException {
    site = setup.install();
    configure(site);
    weir = site.serve();
  }

  @AfterAll
  void stop() throws IOException {
    if (site != null) {
      site.close();
    }
  }

  public Installation site() {
    return site;
  }

  public WeirProcess weir() {
    return weir;
  }

  public Api api() {
    return weir.api();
  }
}
