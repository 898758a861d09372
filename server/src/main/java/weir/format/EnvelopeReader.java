package weir.format;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import weir.fault.Problem;
import weir.record.Envelope;
import weir.record.Fate;
import weir.record.Limits;
import weir.record.Names;
import weir.value.Bytes;
import weir.value.Json;
import weir.value.Times;

/// Reads the messages of `raw-data-ingested`, whoever wrote them. Member names match in any letter
/// case. For one thread, since it remembers what neighbouring messages are likely to share.
public final class EnvelopeReader {
  public static final String BAD_ENVELOPE = "bad_envelope";

  private static final Bytes NO_PAYLOAD = Bytes.utf8("null");
  private static final Bytes BYTE_ORDER_MARK = Bytes.utf8("\uFEFF");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d+");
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
    var json =
        message.startsWith(BYTE_ORDER_MARK) ? message.from(BYTE_ORDER_MARK.length()) : message;
    var scanner = new JsonScanner(json, 1);
    int start = scanner.skipBlank(json.offset());
    if (scanner.at(start) != '{') {
      return members.invalid(null, "The message is not a JSON object in UTF-8.");
    }
    try {
      int end = scanner.skipBlank(scanner.forEachMember(start, members::read));
      return scanner.at(end) == JsonScanner.END
          ? members.envelope()
          : members.invalid(null, "The message goes on after its JSON object.");
    } catch (Problem malformed) {
      return members.invalid(null, "The message cannot be read as JSON. " + malformed.getMessage());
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

  private enum Member {
    RECORD_ID("recordId"),
    SOURCE("source"),
    INGESTED_AT("ingestedAt"),
    PAYLOAD("payload"),
    BATCH("batch"),
    KEY("key"),
    WEBHOOK("webhook"),
    INVALID("invalid");

    private static final Member[] ALL = values();

    private final String name;

    @SuppressWarnings("ImmutableEnumChecker") // Nobody changes the array.
    private final Bytes quoted;

    Member(String name) {
      this.name = name;
      this.quoted = Json.write(name);
    }

    /// Decodes the name only if it is not spelled as Weir spells it.
    static @Nullable Member named(Bytes quotedName) {
      for (var member : ALL) {
        if (member.quoted.equals(quotedName)) {
          return member;
        }
      }
      var name = RawJson.unquote(quotedName);
      return Arrays.stream(ALL)
          .filter(member -> member.name.equalsIgnoreCase(name))
          .findAny()
          .orElse(null);
    }
  }

  private final class Members {
    @Nullable String recordId;
    @Nullable String source;
    @Nullable String batch;
    @Nullable Instant ingestedAt;
    @Nullable RawJson invalidLine;
    Bytes payload = NO_PAYLOAD;
    boolean webhook;

    void read(Bytes quotedName, Bytes value) {
      switch (Member.named(quotedName)) {
        case RECORD_ID -> recordId = idIn(value);
        case SOURCE -> source = sources.read(value);
        case INGESTED_AT -> ingestedAt = times.read(value);
        case BATCH -> batch = batches.read(value);
        case PAYLOAD -> payload = value;
        case WEBHOOK -> webhook = value.at(0) == 't';
        case INVALID -> invalidLine = RawJson.of(value);
        case KEY -> {}
        case null -> {}
      }
    }

    Envelope envelope() {
      if (invalidLine != null && payload.equals(NO_PAYLOAD)) {
        var code = invalidLine.get("code");
        if (code.isString() && code.text().matches("[a-z_0-9]{1,40}")) {
          return new Envelope.Invalid(
              recordId,
              requireNonNullElse(source, Names.NO_SOURCE),
              batch,
              ingestedAt,
              new Fate.DeadLetter(code.text(), null, null, invalidLine.get("error").text()),
              invalidLine.get("truncated").isTrue());
        }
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
      var fate = new Fate.DeadLetter(BAD_ENVELOPE, null, field, error);
      return new Envelope.Invalid(
          recordId, requireNonNullElse(source, Names.NO_SOURCE), batch, ingestedAt, fate, false);
    }
  }

  /// Text or a whole number.
  private static @Nullable String idIn(Bytes value) {
    if (value.at(0) == '"') {
      return RawJson.unquote(value);
    }
    return WHOLE_NUMBER.matcher(value.toString()).matches() ? value.toString() : null;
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
    private Bytes json = NO_PAYLOAD;
    private @Nullable T value;

    Remembered(Function<String, @Nullable T> convert) {
      this.convert = convert;
    }

    @Nullable T read(Bytes member) {
      if (!member.equals(json)) {
        json = member;
        value = member.at(0) == '"' ? convert.apply(RawJson.unquote(member)) : null;
      }
      return value;
    }
  }
}
