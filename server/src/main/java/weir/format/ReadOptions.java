package weir.format;

import com.google.common.primitives.Ints;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;

/// The choices that settle an ambiguous file. Null leaves a choice to what the file shows.
///
/// @param skipRows how many lines stand above the header
/// @param allText whether every CSV cell stays text, exactly as typed
public record ReadOptions(
    @Nullable Character separator,
    @Nullable Character decimal,
    @Nullable Integer skipRows,
    @Nullable Charset charset,
    boolean allText) {
  public static final ReadOptions NONE = new ReadOptions(null, null, null, null, false);

  /// Reads `separator`, `decimal`, `skip-rows`, `charset` and `types`, which `parameter` looks up.
  ///
  /// @throws Problem if a value cannot be used
  public static ReadOptions of(UnaryOperator<@Nullable String> parameter) {
    var charset = parameter.apply("charset");
    return new ReadOptions(
        separator(parameter.apply("separator")),
        decimal(parameter.apply("decimal")),
        skipRows(parameter.apply("skip-rows")),
        charset == null ? null : charset(charset),
        allText(parameter.apply("types")));
  }

  ReadOptions withCharset(String name) {
    return new ReadOptions(separator, decimal, skipRows, charset(name), allText);
  }

  private static @Nullable Character separator(@Nullable String choice) {
    if (choice == null) {
      return null;
    }
    return switch (choice) {
      case "comma" -> ',';
      case "semicolon" -> ';';
      case "tab", "\\t" -> '\t';
      case "pipe" -> '|';
      case String one when one.length() == 1 && !"\"\r\n".contains(one) -> one.charAt(0);
      default ->
          throw Problem.badParameter(
              "separator", "The separator is comma, semicolon, tab, pipe or one character.");
    };
  }

  private static @Nullable Character decimal(@Nullable String choice) {
    if (choice == null) {
      return null;
    }
    return switch (choice) {
      case ".", "point", "dot" -> '.';
      case ",", "comma" -> ',';
      default -> throw Problem.badParameter("decimal", "Give decimal=point or decimal=comma.");
    };
  }

  private static @Nullable Integer skipRows(@Nullable String choice) {
    if (choice == null) {
      return null;
    }
    var count = Ints.tryParse(choice);
    if (count == null || count < 0) {
      throw Problem.badParameter(
          "skip-rows", "skip-rows is the number of lines above the header: 0 or more.");
    }
    return count;
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException _) {
      throw Problem.badParameter(
          "charset",
          "The charset %s is unknown. Try utf-8, windows-1252 or utf-16le."
              .formatted(Refusals.quote(name)));
    }
  }

  private static boolean allText(@Nullable String choice) {
    return switch (Objects.requireNonNullElse(choice, "auto")) {
      case "auto" -> false;
      case "text" -> true;
      default -> throw Problem.badParameter("types", "Give types=text or types=auto.");
    };
  }
}
