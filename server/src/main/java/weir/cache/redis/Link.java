package weir.cache.redis;

import com.google.common.base.Throwables;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisBusyException;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisCommandTimeoutException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisLoadingException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.concurrent.Chore;
import weir.fault.BadSetup;
import weir.fault.Dependency;
import weir.fault.Outage;

/// A connection to Redis that is replaced when it breaks or stalls. Until then every call fails at
/// once, and none is kept for later.
final class Link implements AutoCloseable {
  /// How long a caller that can do without Redis waits for it.
  static final Duration BRIEFLY = Duration.ofMillis(250);

  /// How long a call may go unanswered before the connection is given up.
  static final Duration STALLED = Duration.ofSeconds(2);

  private static final Logger LOG = LoggerFactory.getLogger(Link.class);
  private static final Duration BETWEEN_ATTEMPTS = Duration.ofMillis(200);

  interface Command<T> extends Function<RedisAsyncCommands<String, byte[]>, RedisFuture<T>> {}

  private final RedisClient client;
  private final String name;
  private @Nullable Chore keeper;
  private volatile @Nullable StatefulRedisConnection<String, byte[]> connection;
  private volatile String trouble = "";

  private Link(RedisURI address) {
    address.setTimeout(STALLED);
    name = "Redis at " + address.getHost() + ":" + address.getPort();
    client = RedisClient.create(address);
    client.setOptions(
        ClientOptions.builder()
            .autoReconnect(false)
            .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
            .requestQueueSize(10_000)
            .timeoutOptions(TimeoutOptions.enabled(STALLED))
            .socketOptions(SocketOptions.builder().connectTimeout(STALLED).keepAlive(true).build())
            .build());
  }

  static Link open(RedisURI address) {
    var link = new Link(address);
    try {
      link.connect();
    } catch (RedisException e) {
      if (isRefusal(e)) {
        link.close();
        throw new BadSetup(link.describe(e) + " Check the password and database in --redis.");
      }
      link.note(e);
    }
    link.keeper = Chore.every(BETWEEN_ATTEMPTS, "reconnecting to Redis", link::reconnect);
    return link;
  }

  private static boolean isRefusal(RedisException failure) {
    return switch (Throwables.getRootCause(failure)) {
      case RedisLoadingException _, RedisBusyException _ -> false;
      case RedisCommandExecutionException e ->
          !String.valueOf(e.getMessage()).contains("max number");
      case GeneralSecurityException _ -> true;
      default -> false;
    };
  }

  private void connect() {
    connection = client.connect(RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE));
    if (!trouble.isEmpty()) {
      trouble = "";
      LOG.info("{} is available again.", name);
    }
  }

  private void reconnect() {
    var current = connection;
    if (current != null && current.isOpen()) {
      return;
    }
    connection = null;
    try {
      if (current != null) {
        current.close();
      }
      connect();
    } catch (RedisException e) {
      note(e);
    }
  }

  /// Logs a failure when it is the first since the connection was made.
  private void note(Throwable failure) {
    boolean first = trouble.isEmpty();
    trouble = describe(failure);
    if (first) {
      LOG.warn("{} Weir goes on without latest records and cached pages.", trouble);
    }
  }

  private String describe(Throwable failure) {
    var root = Throwables.getRootCause(failure);
    var reason = root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
    return name + " failed (" + reason + ").";
  }

  /// Never blocks. What depends on the future runs on Lettuce's thread.
  <T> CompletableFuture<T> call(Command<T> command) {
    var current = connection;
    if (current == null) {
      return CompletableFuture.failedFuture(away());
    }
    try {
      return command
          .apply(current.async())
          .toCompletableFuture()
          .whenComplete((_, failure) -> giveUpIfStalled(current, failure));
    } catch (RedisException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private void giveUpIfStalled(
      StatefulRedisConnection<String, byte[]> used, @Nullable Throwable failure) {
    if (failure == null) {
      return;
    }
    note(failure);
    if (failure instanceof RedisCommandTimeoutException && used.equals(connection)) {
      connection = null;
      var _ = used.closeAsync();
    }
  }

  /// Blocks, and throws [Outage] if the call fails.
  <T> T await(Command<T> command) {
    try {
      return call(command).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Outage outage
          ? outage
          : new Outage(Dependency.CACHE, describe(e), e.getCause());
    }
  }

  private Outage away() {
    var reason = trouble;
    return new Outage(Dependency.CACHE, reason.isEmpty() ? name + " is away." : reason, null);
  }

  @Override
  public void close() {
    if (keeper != null) {
      keeper.close();
    }
    connection = null;
    client.shutdown(Duration.ZERO, STALLED);
  }
}
