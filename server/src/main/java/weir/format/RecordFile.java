package weir.format;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;
import weir.value.Bytes;

/// A JSON, NDJSON or CSV file of any size, gzipped or not, that has been checked from end to end.
/// Memory does not grow with the file.
public final class RecordFile {
  private static final Pattern JSON_NAME =
      Pattern.compile("\\.(json|ndjson|jsonl|geojson)(\\.gz)?$");
  private static final Pattern CSV_NAME = Pattern.compile("\\.(csv|tsv|psv)(\\.gz)?$");

  /// A header such as `[id],[name]` starts with a bracket too.
  private static final Pattern JSON_START =
      Pattern.compile("\\s*+(\\{|\\[\\s*+([\\[\\]{\"\\d-]|null|true|false|$))");

  private final Text text;
  private final @Nullable CsvTable table;
  private long count;

  private RecordFile(Text text, @Nullable CsvTable table) {
    this.text = text;
    this.table = table;
  }

  /// Reads the whole file. With no `format` given, its extension decides, or else how it starts.
  ///
  /// @throws Problem with the line and column of the first fault
  public static RecordFile check(Path path, @Nullable Format format, ReadOptions options)
      throws IOException {
    // What is appended meanwhile, as to a log, has not been checked, so it is not read either.
    long size = Files.size(path);
    Input stored = () -> ByteStreams.limit(Files.newInputStream(path), size);
    boolean gzipped = Gzip.isAtStartOf(head(stored));
    Input input = gzipped ? () -> Gzip.inflating(stored.open()) : stored;
    try {
      Binaries.refuse(head(input));
      var text = Text.of(input, options.charset());
      return switch (format == null ? formatOf(path, text) : format) {
        case JSON -> checkJson(text);
        case CSV -> checkCsv(text, options);
      };
    } catch (IOException failure) {
      if (gzipped) {
        throw Gzip.damaged(failure);
      }
      throw failure;
    }
  }

  public long count() {
    return count;
  }

  /// Sentences for the user about what was passed over or kept as text.
  public List<String> notes() {
    return table == null ? List.of() : table.notes();
  }

  /// Reads the file again and gives each payload, as JSON that is good only until the next one.
  public void forEach(Consumer<Bytes> payloads) throws IOException {
    if (table != null) {
      table.read(payloads, RecordFile::refuse);
      return;
    }
    try (var in = text.asUtf8()) {
      var records = new JsonRecords(in);
      while (records.advance()) {
        var payload = records.read();
        var fault = records.pastLimit(payload, records.scanner().depth());
        if (fault != null) {
          throw fault;
        }
        payloads.accept(payload);
      }
      if (!records.started()) {
        throw Refusals.empty();
      }
    } catch (CharacterCodingException _) {
      throw text.undecodable();
    }
  }

  private static RecordFile checkJson(Text text) throws IOException {
    var file = new RecordFile(text, null);
    file.forEach(_ -> file.count++);
    return file;
  }

  private static RecordFile checkCsv(Text text, ReadOptions options) throws IOException {
    var table = new CsvTable(text, options, false);
    var file = new RecordFile(text, table);
    if (table.mayHaveLargeRows()) {
      file.forEach(_ -> {});
    }
    file.count = table.rows();
    return file;
  }

  private static Format formatOf(Path path, Text text) throws IOException {
    var name = path.toString().toLowerCase(Locale.ROOT);
    if (CSV_NAME.matcher(name).find()) {
      return Format.CSV;
    }
    return JSON_NAME.matcher(name).find() || JSON_START.matcher(text.head(4096)).lookingAt()
        ? Format.JSON
        : Format.CSV;
  }

  private static Bytes head(Input input) throws IOException {
    try (InputStream in = input.open()) {
      return Bytes.of(in.readNBytes(Integer.BYTES));
    }
  }

  private static void refuse(Problem fault, Bytes row) {
    throw fault;
  }
}
