package weir.query;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import weir.testing.Proxy;
import weir.testing.Setup;

/// The query role runs in a process of its own, so all that it knows comes by way of the servers.
class RealServersQueryTest implements QueryContract {
  private Site site;
  private Proxy toStore;

  @BeforeAll
  void install() {
    var installation = Site.install(Setup.REAL_SERVERS);
    toStore = Proxy.to(installation.option("--mongodb"));
    var worker = installation.launch("--roles", "ingestion,processing");
    var reader = installation.launch("--roles", "query", "--mongodb", toStore.url());
    site =
        new Site(
            installation, worker.awaitReady(), reader.awaitReady(), installation.option("--kafka"));
  }

  @AfterAll
  void closeProxy() {
    if (toStore != null) {
      toStore.close();
    }
  }

  @Override
  public Site site() {
    return site;
  }

  @Override
  public void breakStore() {
    toStore.cut();
  }
}
