package weir.testing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicBoolean;

/// Lets a test act in the middle of an operation: fail it, hold it still, or race it.
public final class Interception {
  public interface Action {
    void run() throws Exception;
  }

  private Interception() {}

  /// The real adapter, but `action` runs before or after the first call of `method`.
  public static <T> T once(Class<T> port, T real, String method, boolean after, Action action) {
    var due = new AtomicBoolean(true);
    return port.cast(
        Proxy.newProxyInstance(
            port.getClassLoader(),
            new Class<?>[] {port},
            (_, called, arguments) -> {
              boolean now = called.getName().equals(method) && due.getAndSet(false);
              try {
                if (now && !after) {
                  action.run();
                }
                var result = called.invoke(real, arguments);
                if (now && after) {
                  action.run();
                }
                return result;
              } catch (InvocationTargetException failure) {
                throw failure.getCause();
              }
            }));
  }
}
