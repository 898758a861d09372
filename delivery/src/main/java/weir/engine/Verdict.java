package weir.engine;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What the end of a call means for its records.
sealed interface Verdict {
  /// The API took the records, apart from those at the positions in `refused`.
  record Taken(Map<Integer, Refusal> refused) implements Verdict {
    static final Taken ALL = new Taken(Map.of());
  }

  /// The reply is about some record of the call, and halving finds which.
  ///
  /// @param refusal what a lone record gets; null if for a lone record the reply means done
  record Blamed(@Nullable Refusal refusal, boolean tooLarge) implements Verdict {}

  /// The call was no longer allowed once it was ready to go. That is no failure.
  record Withheld() implements Verdict {}

  /// No record is to blame, so the call is made again.
  ///
  /// @param retryAfter the wait that the API asked for
  record Failed(Kind kind, String error, String reply, @Nullable Duration retryAfter)
      implements Verdict {
    Failed(Kind kind, String error) {
      this(kind, error, "", null);
    }

    enum Kind {
      /// Our set-up is at fault.
      HOLD,
      /// The API has too much to do, so every call waits.
      THROTTLED,
      /// The API broke, perhaps on one record.
      CRASHED,
      UNAVAILABLE
    }
  }
}
