package weir.store.sqlite;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import weir.store.RecordStore;
import weir.store.WritingContract;

class SqliteRecordStoreTest implements WritingContract {
  private static RecordStore store;

  @BeforeAll
  static void open(@TempDir Path folder) {
    store = SqliteRecordStore.open(folder.resolve("records ?#%é.db".replace("é", "")));
  }

  @AfterAll
  static void close() {
    store.close();
  }

  @Override
  public RecordStore store() {
    return store;
  }
}
