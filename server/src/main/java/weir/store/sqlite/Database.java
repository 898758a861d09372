package weir.store.sqlite;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;
import weir.fault.Dependency;
import weir.fault.Outage;
import weir.store.Deadline;

/// The connections to one file: a single writer, and readers that never block it. A connection that
/// fails is dropped, so work resumes by itself once a full or read-only disk is put right.
final class Database implements AutoCloseable {
  private static final int IDLE_READERS = 8;

  interface Work<T> {
    T run(Session session) throws SQLException;
  }

  private final Path file;
  private final Deque<Session> readers = new ConcurrentLinkedDeque<>();
  private final ReentrantLock writing = new ReentrantLock(true);
  private @Nullable Session writer;
  private volatile boolean closed;

  Database(Path file) {
    this.file = file;
  }

  /// Runs `work` in a transaction, and returns once that is on disk.
  <T> T write(Work<T> work) {
    return exclusively(session -> {
      session.update("begin immediate");
      var result = work.run(session);
      session.update("commit");
      return result;
    });
  }

  /// Runs `work` on the writer's connection, outside any transaction.
  <T> T exclusively(Work<T> work) {
    writing.lock();
    try {
      var session = writer != null ? writer : connect();
      writer = null;
      var result = closingOnFailure(session, work);
      writer = session;
      return result;
    } finally {
      writing.unlock();
    }
  }

  <T> T read(Work<T> work) {
    return read(null, work);
  }

  <T> T read(@Nullable Duration timeout, Work<T> work) {
    var idle = readers.pollFirst();
    var session = idle != null ? idle : connect();
    session.stopAt(timeout == null ? null : Deadline.after(timeout));
    var result = closingOnFailure(session, work);
    readers.addFirst(session);
    closeReadersBeyond(closed ? 0 : IDLE_READERS);
    return result;
  }

  @Override
  public void close() {
    writing.lock();
    try {
      closed = true;
      closeReadersBeyond(0);
      if (writer != null) {
        writer.close();
        writer = null;
      }
    } finally {
      writing.unlock();
    }
  }

  private void closeReadersBeyond(int count) {
    while (readers.size() > count) {
      var spare = readers.pollLast();
      if (spare != null) {
        spare.close();
      }
    }
  }

  private static <T> T closingOnFailure(Session session, Work<T> work) {
    boolean done = false;
    try {
      var result = work.run(session);
      done = true;
      return result;
    } catch (SQLException e) {
      throw e.getErrorCode() == SQLiteErrorCode.SQLITE_INTERRUPT.code
          ? Deadline.exceeded()
          : outage(e);
    } finally {
      if (!done) {
        session.close();
      }
    }
  }

  private Session connect() {
    if (closed) {
      throw new Outage(Dependency.STORE, "it has been closed", null);
    }
    var config = new SQLiteConfig();
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    config.setBusyTimeout(10_000);
    config.setGetGeneratedKeys(false);
    try {
      var session = new Session(config.createConnection("jdbc:sqlite:" + file.toUri()));
      return closingOnFailure(
          session,
          _ -> {
            session.run(
                """
                pragma synchronous = full;
                pragma fullfsync = on;
                pragma secure_delete = on;
                pragma cache_size = -8192;
                pragma wal_autocheckpoint = 2048;
                pragma journal_size_limit = 67108864;
                """);
            return session;
          });
    } catch (SQLException e) {
      throw outage(e);
    }
  }

  private static Outage outage(SQLException cause) {
    return new Outage(
        Dependency.STORE, SQLiteErrorCode.getErrorCode(cause.getErrorCode()).message, cause);
  }
}
