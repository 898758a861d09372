package weir.format;

import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.record.Names;

/// What a request says about its body.
///
/// @param source the source of bare payloads, or null if the body holds envelopes
/// @param keepInvalid whether a bad line becomes a dead letter instead of refusing the request
public record BodyOptions(
    @Nullable String source, Format format, ReadOptions reading, boolean keepInvalid) {
  private static final Pattern CHARSET = Pattern.compile(";\\s*charset=\"?([^\";\\s]+)");

  /// Reads the options from the content type and the query, which `parameter` looks up by name.
  ///
  /// @throws Problem if one of them cannot be used
  public static BodyOptions of(
      @Nullable String source,
      @Nullable String contentType,
      UnaryOperator<@Nullable String> parameter) {
    var type = contentType == null ? "" : contentType.toLowerCase(Locale.ROOT);
    int semicolon = type.indexOf(';');
    var format = format(semicolon < 0 ? type : type.substring(0, semicolon).strip());
    var reading = ReadOptions.of(parameter);
    if (semicolon >= 0 && reading.charset() == null) {
      var declared = CHARSET.matcher(type);
      if (declared.find()) {
        reading = reading.withCharset(declared.group(1));
      }
    }
    return new BodyOptions(
        source == null ? null : Names.source(source),
        format,
        reading,
        keepInvalid(parameter.apply("invalid")));
  }

  private static Format format(String mediaType) {
    return switch (mediaType) {
      // Browsers on Windows give a .csv file the type of the program that opens it.
      case "text/csv", "application/csv", "text/tab-separated-values", "application/vnd.ms-excel" ->
          Format.CSV;
      case "multipart/form-data" ->
          throw new Problem(
              415,
              "unsupported_media_type",
              "Send the file as the body itself, not as a form: curl --data-binary @FILE.");
      default -> Format.JSON;
    };
  }

  private static boolean keepInvalid(@Nullable String choice) {
    return switch (Objects.requireNonNullElse(choice, "refuse")) {
      case "refuse" -> false;
      case "dead-letter" -> true;
      default ->
          throw Problem.badParameter("invalid", "Give invalid=dead-letter or invalid=refuse.");
    };
  }
}
