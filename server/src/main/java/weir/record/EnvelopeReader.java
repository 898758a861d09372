package weir.record;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import weir.value.Bytes;
import weir.value.HalfPairs;
import weir.value.InexactValue;
import weir.value.Json;
import weir.value.Times;

/// Reads the messages of `raw-data-ingested`, whoever wrote them. Member names match in any letter
/// case. For one thread, since it remembers what neighbouring messages are likely to share.
public final class EnvelopeReader {
  public static final String BAD_ENVELOPE = "bad_envelope";

  private static final Bytes NO_PAYLOAD = Bytes.utf8("null");
  private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999Z");

  private final Remembered<String> sources = new Remembered<>(EnvelopeReader::validName);
  private final Remembered<String> batches = new Remembered<>(EnvelopeReader::validName);
  private final Remembered<Instant> times = new Remembered<>(EnvelopeReader::validTime);

  /// Never fails: what cannot be read is [Envelope.Invalid].
  public Envelope read(@Nullable Bytes message) {
    var members = new Members();
    if (message == null) {
      return members.invalid(null, "The message has no value.");
    }
    if (!isUtf8(message)) {
      return members.invalid(null, "The message is not UTF-8 text.");
    }
    try (var parser = Json.parser(message)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return members.invalid(null, "The message is not a JSON object.");
      }
      for (var name = parser.nextName(); name != null; name = parser.nextName()) {
        parser.nextToken();
        members.read(name, parser, message);
      }
      return parser.nextToken() == null
          ? members.envelope()
          : members.invalid(null, "The message goes on after its JSON object.");
    } catch (JacksonException malformed) {
      return members.invalid(
          members.reading, "The message cannot be read as JSON: " + malformed.getOriginalMessage());
    } catch (InexactValue inexact) {
      var error = String.valueOf(inexact.getMessage());
      return "payload".equals(members.reading)
          ? members.invalid("inexact_value", inexact.field(), error)
          : members.invalid(members.reading, error);
    }
  }

  /// Whether the bytes are one JSON value that can stand inside another as they are.
  public static boolean isJson(Bytes bytes) {
    if (!isUtf8(bytes) || bytes.length() == 0 || bytes.at(0) < 0) {
      return false;
    }
    try (var parser = Json.parser(bytes)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (JacksonException _) {
      return false;
    }
  }

  // ASCII in UTF-16 is well-formed UTF-8 too, but has a zero among its first two bytes.
  private static boolean isUtf8(Bytes bytes) {
    return Utf8.isWellFormed(bytes.array(), bytes.offset(), bytes.length())
        && (bytes.length() < 2 || (bytes.at(0) != 0 && bytes.at(1) != 0));
  }

  private final class Members {
    @Nullable String reading;
    @Nullable String recordId;
    @Nullable String source;
    @Nullable String batch;
    @Nullable Instant ingestedAt;
    @Nullable Map<?, ?> invalidLine;
    Bytes payload = NO_PAYLOAD;
    boolean webhook;

    void read(String name, JsonParser parser, Bytes message) {
      reading = name;
      switch (name) {
        case "recordId" ->
            recordId =
                parser.hasToken(JsonToken.VALUE_STRING)
                        || parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                    ? parser.getString()
                    : null;
        case "source" -> source = sources.read(parser);
        case "batch" -> batch = batches.read(parser);
        case "ingestedAt" -> ingestedAt = times.read(parser);
        case "payload" -> payload = skipPayload(parser, message);
        case "webhook" -> webhook = parser.hasToken(JsonToken.VALUE_TRUE);
        case "invalid" -> invalidLine = Json.read(parser) instanceof Map<?, ?> line ? line : null;
        case "key" -> {}
        default ->
            Stream.of("recordId", "source", "batch", "ingestedAt", "payload")
                .filter(name::equalsIgnoreCase)
                .forEach(known -> read(known, parser, message));
      }
      parser.skipChildren();
      reading = null;
    }

    Envelope envelope() {
      if (invalidLine != null
          && payload.equals(NO_PAYLOAD)
          && invalidLine.get("code") instanceof String code
          && code.matches("[a-z_0-9]{1,40}")) {
        var fate = new Fate.DeadLetter(code, null, null, String.valueOf(invalidLine.get("error")));
        return new Envelope.Invalid(
            recordId,
            requireNonNullElse(source, Names.NO_SOURCE),
            batch,
            ingestedAt,
            fate,
            Objects.equals(invalidLine.get("truncated"), true));
      }
      if (source == null) {
        return invalid("source", "The envelope needs a source: text of " + Names.RULE);
      }
      if (recordId == null || !isValidId(recordId)) {
        return invalid(
            "recordId",
            "The envelope needs a recordId: text of 1 to "
                + Limits.KEY_CHARACTERS
                + " characters, without NUL or half a surrogate pair.");
      }
      if (ingestedAt == null) {
        return invalid(
            "ingestedAt",
            "The envelope needs ingestedAt: an ISO 8601 time such as 2026-01-31T10:00:00Z.");
      }
      return new Envelope.Valid(recordId, source, batch, ingestedAt, payload, webhook);
    }

    Envelope invalid(@Nullable String field, String error) {
      return invalid(BAD_ENVELOPE, field, error);
    }

    Envelope invalid(String code, @Nullable String field, String error) {
      var fate = new Fate.DeadLetter(code, null, field, error);
      return new Envelope.Invalid(
          recordId, requireNonNullElse(source, Names.NO_SOURCE), batch, ingestedAt, fate, false);
    }
  }

  private static Bytes skipPayload(JsonParser parser, Bytes message) {
    int start = (int) parser.currentTokenLocation().getByteOffset();
    try {
      return Json.skip(parser, message);
    } catch (JacksonException malformed) {
      HalfPairs.refuseInNames(message.slice(start, message.length()));
      throw malformed;
    }
  }

  private static boolean isValidId(String id) {
    for (int i = 0; i < id.length(); ) {
      int c = id.codePointAt(i);
      if (c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
        return false;
      }
      i += Character.charCount(c);
    }
    return !id.isEmpty() && id.length() <= Limits.KEY_CHARACTERS;
  }

  private static @Nullable String validName(String text) {
    return Names.isValid(text) ? text : null;
  }

  private static @Nullable Instant validTime(String text) {
    try {
      var time = Times.parse(text).truncatedTo(ChronoUnit.MILLIS);
      return time.isBefore(EARLIEST) || time.isAfter(LATEST) ? null : time;
    } catch (DateTimeException _) {
      return null;
    }
  }

  /// Reads a string member, and skips the work if it is the same as in the message before.
  private static final class Remembered<T> {
    private final Function<String, @Nullable T> convert;
    private char[] text = {};
    private @Nullable T value;

    Remembered(Function<String, @Nullable T> convert) {
      this.convert = convert;
    }

    @Nullable T read(JsonParser parser) {
      if (!parser.hasToken(JsonToken.VALUE_STRING)) {
        return null;
      }
      var characters = parser.getStringCharacters();
      int start = parser.getStringOffset();
      int end = start + parser.getStringLength();
      if (!Arrays.equals(text, 0, text.length, characters, start, end)) {
        text = Arrays.copyOfRange(characters, start, end);
        value = convert.apply(new String(text));
      }
      return value;
    }
  }
}
