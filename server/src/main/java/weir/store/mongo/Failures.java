package weir.store.mongo;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.MongoExecutionTimeoutException;
import com.mongodb.MongoTimeoutException;
import java.util.function.Supplier;
import weir.fault.Dependency;
import weir.fault.Outage;
import weir.store.Deadline;

/// Turns the driver's failures into Weir's. The server's messages can quote a document, so a
/// failure that it reports is passed on by its code alone.
final class Failures {
  private Failures() {}

  static <T> T translating(Supplier<T> work) {
    try {
      return work.get();
    } catch (MongoExecutionTimeoutException _) {
      throw Deadline.exceeded();
    } catch (MongoException e) {
      throw outage(e);
    }
  }

  static Outage outage(MongoException failure) {
    return switch (failure) {
      case MongoBulkWriteException bulk -> {
        var concern = bulk.getWriteConcernError();
        yield reported(
            concern != null
                ? concern.getCodeName()
                : bulk.getWriteErrors().stream()
                    .map(error -> "error " + error.getCode())
                    .distinct()
                    .toList()
                    .toString());
      }
      case MongoCommandException command -> reported(command.getErrorCodeName());
      case MongoTimeoutException _ ->
          new Outage(Dependency.STORE, "no MongoDB primary answers", failure);
      default -> reported(failure.getClass().getSimpleName());
    };
  }

  private static Outage reported(String what) {
    return new Outage(Dependency.STORE, "MongoDB failed with " + what, null);
  }
}
