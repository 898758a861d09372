package weir.fault;

import java.util.LinkedHashMap;
import java.util.Map;

/// A request that Weir refuses, with a stable code and a detail that says what to do. HTTP renders
/// it as `application/problem+json`; the command line prints the detail.
public final class Problem extends RuntimeException {
  private final int status;
  private final String code;
  private final String detail;
  private final Map<String, Object> extras = new LinkedHashMap<>();

  public Problem(int status, String code, String detail) {
    super(detail, null, false, false);
    this.status = status;
    this.code = code;
    this.detail = detail;
  }

  /// A query parameter or option with a value that cannot be used.
  public static Problem badParameter(String name, String detail) {
    return new Problem(400, "bad_parameter", detail).with("parameter", name);
  }

  public static Problem notFound(String detail) {
    return new Problem(404, "not_found", detail);
  }

  /// Adds a member for programs to read, such as `line`.
  public Problem with(String name, Object value) {
    extras.put(name, value);
    return this;
  }

  public int status() {
    return status;
  }

  public String code() {
    return code;
  }

  public String detail() {
    return detail;
  }

  public Map<String, Object> extras() {
    return extras;
  }
}
