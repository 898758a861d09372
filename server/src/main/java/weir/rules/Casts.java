package weir.rules;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.settings.Setting;
import weir.value.Excerpts;
import weir.value.InexactValue;
import weir.value.Numbers;

/// The `cast` step. A cast is exact, or it makes a dead letter.
final class Casts {
  private enum Type {
    TEXT,
    NUMBER,
    INTEGER,
    BOOLEAN,
    TIMESTAMP
  }

  interface Conversion {
    /// Converts a value that is not null.
    ///
    /// @throws Unfit if that cannot be done exactly
    Object convert(Object value);
  }

  /// Its message says what was wanted in the value's place.
  static final class Unfit extends RuntimeException {
    Unfit(String wanted) {
      super(wanted, null, false, false);
    }
  }

  private Casts() {}

  static Step.Action step(Setting setting) {
    var casts =
        Steps.byField(setting, Casts::conversion).stream()
            .map(entry -> new Cast(entry.field(), entry.value()))
            .toList();
    return (Map<String, @Nullable Object> payload, Instant _) -> {
      for (var cast : casts) {
        cast.field().visit(payload, cast);
      }
      return true;
    };
  }

  private record Cast(Field field, Conversion conversion) implements Field.Visitor {
    @Override
    public void visit(Map<String, @Nullable Object> holder, String name) {
      var value = holder.get(name);
      try {
        holder.put(name, value == null ? null : conversion.convert(value));
      } catch (Unfit unfit) {
        throw new Rejection(
            "cast_failed",
            field.toString(),
            field
                + " is "
                + Excerpts.describe(value)
                + ", but has to be "
                + unfit.getMessage()
                + ".");
      }
    }
  }

  private static Optional<Conversion> conversion(Setting setting) {
    var type = (setting.isMap() ? setting.get("type").required() : setting).choice(Type.class);
    // With a misspelt type, a timestamp's options are still not unknown keys.
    var timestamp =
        setting.isMap() && type.orElse(Type.TIMESTAMP) == Type.TIMESTAMP
            ? TimestampCast.read(setting)
            : TimestampCast.ISO_IN_UTC;
    return type.map(chosen ->
        switch (chosen) {
          case TEXT -> Casts::toText;
          case NUMBER -> Casts::toNumber;
          case INTEGER -> Casts::toInteger;
          case BOOLEAN -> Casts::toBoolean;
          case TIMESTAMP -> timestamp;
        });
  }

  private static String toText(Object value) {
    var text = Trees.text(value);
    if (text == null) {
      throw new Unfit("text, a number or a boolean");
    }
    return text;
  }

  static Number toNumber(Object value) {
    if (value instanceof Number number) {
      return number;
    }
    try {
      var number = value instanceof String text ? Numbers.fromText(text) : null;
      if (number == null) {
        throw new Unfit("a number");
      }
      return number;
    } catch (InexactValue _) {
      throw new Unfit("a number of a size that can be kept");
    }
  }

  private static Number toInteger(Object value) {
    var number = toNumber(value);
    if (number instanceof Long) {
      return number;
    }
    BigDecimal exact = Numbers.decimal(number).stripTrailingZeros();
    if (exact.scale() > 0) {
      throw new Unfit("a whole number");
    }
    return number;
  }

  private static Boolean toBoolean(Object value) {
    return switch (String.valueOf(Trees.text(value)).strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "1" -> true;
      case "false", "no", "0" -> false;
      default -> throw new Unfit("true, false, yes, no, 1 or 0");
    };
  }
}
