package weir.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.concurrent.VirtualThreads;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Route;

/// Sends backups, one at a time.
public final class BackupRoute {
  private static final Logger LOG = LoggerFactory.getLogger(BackupRoute.class);

  /// Shorter than proxies and clients wait for a silent server.
  private static final Duration MAX_SILENCE = Duration.ofSeconds(20);

  private final Snapshot.Source source;
  private final Duration maxSilence;
  private final Semaphore idle = new Semaphore(1);

  public BackupRoute(Snapshot.Source source) {
    this(source, MAX_SILENCE);
  }

  BackupRoute(Snapshot.Source source, Duration maxSilence) {
    this.source = source;
    this.maxSilence = maxSilence;
  }

  public Route route() {
    return Route.post("/api/backup", "Streams a backup of the embedded log, store and catalog.")
        .replies(200, "A .tar.gz for `weir restore`. After a failure the connection is broken.")
        .handle(request -> {
          LOG.info("Backup requested by {}", request.caller().name());
          return Reply.stream("application/gzip", this::send)
              .with("Content-Disposition", "attachment; filename=weir-backup.tar.gz");
        });
  }

  void send(OutputStream out) throws IOException, InterruptedException {
    if (!idle.tryAcquire()) {
      throw new Problem(
          409, "backup_running", "Another backup is under way. Try again when it has ended.");
    }
    var taking =
        CompletableFuture.supplyAsync(
            this::take, task -> Thread.ofPlatform().daemon().name("backup").start(task));
    try {
      ArchiveWriter.write(await(taking, out), out);
    } finally {
      // A client may leave while the copy is still being made.
      var _ =
          taking.whenComplete((snapshot, _) -> {
            if (snapshot != null) {
              snapshot.close();
            }
            idle.release();
          });
    }
  }

  private Snapshot take() {
    try {
      return source.take();
    } catch (IOException | UncheckedIOException failure) {
      throw new Problem(
          503, "backup_failed", "Cannot copy the data folder (" + failure.getMessage() + ").");
    }
  }

  private Snapshot await(CompletableFuture<Snapshot> taking, OutputStream out)
      throws IOException, InterruptedException {
    while (true) {
      try {
        return taking.get(maxSilence.toNanos(), TimeUnit.NANOSECONDS);
      } catch (TimeoutException _) {
        ArchiveWriter.keepAlive(out);
      } catch (ExecutionException _) {
        return VirtualThreads.join(taking);
      }
    }
  }
}
