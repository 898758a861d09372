package weir.processing;

import com.mongodb.client.MongoClients;
import java.net.URI;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.bson.Document;
import org.junit.jupiter.api.Nested;
import weir.testing.Installation;
import weir.testing.Setup;
import weir.testing.SharedWeir;

class OtherProducersTest {
  @Nested
  class Embedded extends SharedWeir implements OtherProducersContract, MishapsContract {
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

    @Override
    public void refuseWrites(boolean refused) throws SQLException {
      var file = Path.of(site().option("--data"), "store", "records.db");
      try (var store = DriverManager.getConnection("jdbc:sqlite:" + file);
          var sql = store.createStatement()) {
        sql.execute(
            refused
                ? "create trigger refuse before insert on records begin select raise(abort, 'read-only'); end"
                : "drop trigger refuse");
      }
    }
  }

  @Nested
  class OnRealServers extends SharedWeir implements OtherProducersContract, MishapsContract {
    OnRealServers() {
      super(Setup.REAL_SERVERS);
    }

    @Override
    public String brokers() {
      return site().broker().address();
    }

    @Override
    public void refuseWrites(boolean refused) {
      var uri = site().option("--mongodb");
      var validator = refused ? new Document("noRecordHasThis", true) : new Document();
      try (var client = MongoClients.create(uri)) {
        client
            .getDatabase(URI.create(uri).getPath().substring(1))
            .runCommand(new Document("collMod", "ProcessedData").append("validator", validator));
      }
    }
  }
}
