package weir.store.sqlite;

import java.io.Closeable;
import java.io.File;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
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
  private static final int BUSY_MILLIS = 10_000;
  private static final long LONG_LOG_BYTES = 128 << 20;

  interface Work<T> {
    T run(Session session) throws SQLException;
  }

  private final Path file;
  private final Deque<Session> readers = new ConcurrentLinkedDeque<>();
  private final ReentrantLock writing = new ReentrantLock(true);
  private final ReentrantReadWriteLock copying = new ReentrantReadWriteLock(true);
  private final ExecutorService longReads =
      Executors.newFixedThreadPool(
          Math.max(4, Runtime.getRuntime().availableProcessors()),
          Thread.ofPlatform().name("sqlite-query-", 1).daemon().factory());
  private @Nullable Session writer;
  private volatile boolean closed;

  Database(Path file) {
    this.file = file;
  }

  /// Runs `work` in a transaction, and returns once that is on disk.
  <T> T write(Work<T> work) {
    if (copying.isWriteLocked() && isLogLong()) {
      // The log cannot be emptied under a copy, so only waiting keeps it bounded.
      betweenCopies(() -> {});
    }
    return exclusively(session -> {
      session.update("begin immediate");
      var result = work.run(session);
      session.update("commit");
      // Readers that overlap without a gap would keep the log from ever starting again.
      if (isLogLong()) {
        emptyLog(session);
      }
      return result;
    });
  }

  /// As [SqliteRecordStore#beingCopied].
  Closeable beingCopied() {
    copying.writeLock().lock();
    return copying.writeLock()::unlock;
  }

  void betweenCopies(Runnable work) {
    copying.readLock().lock();
    try {
      work.run();
    } finally {
      copying.readLock().unlock();
    }
  }

  private boolean isLogLong() {
    return new File(file + "-wal").length() > LONG_LOG_BYTES;
  }

  /// Moves the write-ahead log into the file and cuts it to nothing, unless a reader still needs
  /// it. It waits only a moment for that reader, because writes wait meanwhile.
  static boolean emptyLog(Session writer) throws SQLException {
    writer.run("pragma busy_timeout = 50");
    var busy = writer.list("pragma wal_checkpoint(truncate)", List.of(), row -> row.getBoolean(1));
    writer.run("pragma busy_timeout = " + BUSY_MILLIS);
    return !busy.getFirst();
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

  /// For work that may stay in native code for long. There a virtual thread cannot give up its
  /// carrier, so a few slow queries would stop every other virtual thread.
  <T> T readAtLength(@Nullable Deadline deadline, Work<T> work) {
    try {
      return CompletableFuture.supplyAsync(() -> read(deadline, work), longReads).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } catch (RejectedExecutionException e) {
      throw new Outage(Dependency.STORE, "it has been closed", e);
    }
  }

  <T> T read(@Nullable Deadline deadline, Work<T> work) {
    var idle = readers.pollFirst();
    var session = idle != null ? idle : connect();
    session.stopAt(deadline);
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
      longReads.shutdown();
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
    config.setBusyTimeout(BUSY_MILLIS);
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
