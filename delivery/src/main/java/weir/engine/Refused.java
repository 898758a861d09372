package weir.engine;

import org.jspecify.annotations.Nullable;

/// No request can be made from a record.
final class Refused extends Exception {
  private final transient Refusal refusal;

  Refused(String code, @Nullable String field, String error) {
    super(error, null, false, false);
    this.refusal = new Refusal(code, field, error);
  }

  Refusal refusal() {
    return refusal;
  }
}
