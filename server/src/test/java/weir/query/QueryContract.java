package weir.query;

import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

/// What the query role does for its users, whichever servers it runs on.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
interface QueryContract
    extends PagingContract,
        SourcesContract,
        AggregateContract,
        ExportContract,
        TailContract,
        IsolationContract {
  @AfterAll
  default void uninstall() throws IOException {
    if (site() != null) {
      site().installation().close();
    }
  }
}
