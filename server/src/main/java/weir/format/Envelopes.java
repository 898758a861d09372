package weir.format;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.record.Incoming;
import weir.record.Limits;
import weir.record.Names;
import weir.value.Bytes;

/// Takes `{"source", "payload", "key"}` apart, in the same pass that checks its syntax.
///
/// Any other member is refused, because it would be lost, unless it is one that Weir itself adds:
/// then an export can be posted again as it is.
final class Envelopes {
  private static final Bytes NULL = Bytes.utf8("null");
  private static final Bytes SOURCE = Bytes.utf8("\"source\"");
  private static final Bytes PAYLOAD = Bytes.utf8("\"payload\"");
  private static final Pattern SOURCE_MEMBER =
      Pattern.compile("(?i)\"source\"\\s*+:\\s*+(\"[^\"]*+\")");
  private static final String SHAPE = "{\"source\": \"NAME\", \"payload\": {...}}";

  private final Items items;
  private @Nullable Set<String> replaced;

  // Neighbours mostly share their source, which is then decoded, checked and kept once.
  private Bytes lastSourceJson = NULL;
  private String lastSource = Names.NO_SOURCE;

  private Bytes source = NULL;
  private Bytes key = NULL;
  private Bytes payload = NULL;
  private int payloadDepth;
  private @Nullable String stranger;

  Envelopes(Items items) {
    this.items = items;
  }

  /// Adds the item for the record that `records` has moved to.
  ///
  /// @throws Problem if it is malformed, or unfit and the sender wants that refused
  void read(JsonRecords records) {
    source = NULL;
    key = NULL;
    payload = NULL;
    payloadDepth = 0;
    stranger = null;
    var scanner = records.scanner();
    Bytes text;
    if (scanner.at(records.position()) == '{') {
      try {
        text =
            records.endAt(
                scanner.forEachMember(
                    records.position(), (name, value) -> keep(name, value, scanner.depth())));
      } catch (Problem fault) {
        throw records.explain(fault);
      }
    } else {
      text = records.read();
    }
    var keyText = key.equals(NULL) ? null : keyText();
    var fault = fault(records, keyText);
    if (fault == null) {
      items.add(new Incoming.Valid(source(), keyText, payload));
    } else {
      items.addInvalid(source(), fault, text);
    }
  }

  /// The source of a malformed line's last record. A line that may hold another source's records
  /// too belongs to none, or a key for the one could read the other's.
  String soleSourceOf(Bytes line) {
    var shown = source.toString();
    return SOURCE_MEMBER
            .matcher(line.toString())
            .results()
            .allMatch(member -> shown.equals(member.group(1)))
        ? source()
        : Names.NO_SOURCE;
  }

  /// The source that the last record showed, even if it went wrong after that.
  private String source() {
    if (!source.equals(lastSourceJson)) {
      var name = source.at(0) == '"' ? RawJson.unquote(source) : "";
      lastSourceJson = source;
      lastSource = Names.isValid(name) ? name : Names.NO_SOURCE;
    }
    return lastSource;
  }

  void forgetSource() {
    source = NULL;
  }

  List<String> notes() {
    return replaced == null
        ? List.of()
        : List.of("Passed over " + String.join(", ", replaced) + ": Weir sets its own.");
  }

  private void keep(Bytes quotedName, Bytes value, int depth) {
    var name =
        quotedName.equals(SOURCE)
            ? "source"
            : quotedName.equals(PAYLOAD)
                ? "payload"
                : RawJson.unquote(quotedName).toLowerCase(Locale.ROOT);
    switch (name) {
      case "source" -> source = value;
      case "key" -> key = value;
      case "payload" -> {
        payload = value;
        payloadDepth = depth;
      }
      case "recordid" -> replace("recordId");
      case "ingestedat" -> replace("ingestedAt");
      case "processedat" -> replace("processedAt");
      case "pipelineversion" -> replace("pipelineVersion");
      case "batch" -> replace("batch");
      default -> stranger = stranger == null ? RawJson.unquote(quotedName) : stranger;
    }
  }

  private void replace(String name) {
    if (replaced == null) {
      replaced = new LinkedHashSet<>();
    }
    replaced.add(name);
  }

  private @Nullable Problem fault(JsonRecords records, @Nullable String keyText) {
    if (source.equals(NULL)) {
      return records.refusal(
          "no_source",
          "this record has no source. Send "
              + SHAPE
              + ", or post bare payloads to /api/ingestion/sources/NAME.");
    }
    if (source().equals(Names.NO_SOURCE)) {
      return records.refusal("bad_source", "a source name is text of " + Names.RULE);
    }
    if (keyText == null && !key.equals(NULL)) {
      return records.refusal(
          "bad_key",
          "a key is a number, or text of at most " + Limits.KEY_CHARACTERS + " whole characters.");
    }
    if (stranger != null) {
      return records.refusal(
          "unknown_member",
          "an envelope holds source, payload and key, so %s would be lost. Move it into the payload."
              .formatted(Refusals.quote(stranger)));
    }
    return records.pastLimit(payload, payloadDepth);
  }

  /// Null if the key is of no use.
  private @Nullable String keyText() {
    byte first = key.at(0);
    if (first != '"' && first != '-' && (first < '0' || first > '9')) {
      return null;
    }
    var text = first == '"' ? RawJson.unquote(key) : key.toString();
    boolean usable =
        text.codePointCount(0, text.length()) <= Limits.KEY_CHARACTERS
            && text.codePoints().noneMatch(c -> Character.getType(c) == Character.SURROGATE);
    return usable ? text : null;
  }
}
