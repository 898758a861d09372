package weir.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.fault.Problem;
import weir.format.Format;
import weir.format.ReadOptions;
import weir.format.RecordFile;

/// The options that say how to read users' files, and the reading of them.
final class InputFiles {
  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description = "json (also NDJSON) or csv. Default: by the extension, else by how it starts.")
  @Nullable String format;

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      description = "CSV: comma, semicolon, tab, pipe or one character. Default: from the header.")
  @Nullable String separator;

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "CSV: point or comma. Default: as the file shows.")
  @Nullable String decimal;

  @Option(
      names = "--skip-rows",
      paramLabel = "N",
      description = "CSV: how many lines stand above the header. Default: title rows are found.")
  @Nullable String skipRows;

  @Option(
      names = "--types",
      paramLabel = "TYPES",
      description = "CSV: text keeps every cell as typed. Default: auto.")
  @Nullable String types;

  @Option(
      names = "--charset",
      paramLabel = "NAME",
      description = "Such as windows-1252. Default: UTF-8, or what a byte order mark says.")
  @Nullable String charset;

  /// Checks the file called `name`, or stdin for `-`, and tells the user what was passed over.
  ///
  /// @throws Problem that names the file
  RecordFile check(String name) throws IOException {
    var options = options();
    var chosen = format();
    var label = name.equals("-") ? "stdin" : name;
    try {
      var file = RecordFile.check(rereadable(name), chosen, options);
      file.notes().forEach(note -> Terminal.tell(label + ": " + note));
      return file;
    } catch (Problem fault) {
      var detail =
          fault.detail().replaceAll(" (separator|decimal|skip-rows|charset|types)=", " --$1=");
      throw new Problem(fault.status(), fault.code(), label + ": " + Terminal.plain(detail));
    } catch (IOException failure) {
      throw new IOException(Failures.unreadable(Path.of(label), failure), failure);
    }
  }

  private @Nullable Format format() {
    if (format == null) {
      return null;
    }
    return switch (format) {
      case "json", "ndjson" -> Format.JSON;
      case "csv" -> Format.CSV;
      default -> throw Problem.badParameter("input-format", "--input-format is json or csv.");
    };
  }

  private ReadOptions options() {
    var given = new HashMap<String, @Nullable String>();
    given.put("separator", separator);
    given.put("decimal", decimal);
    given.put("skip-rows", skipRows);
    given.put("types", types);
    given.put("charset", charset);
    return ReadOptions.of(given::get);
  }

  /// A file is read twice, so what comes from a pipe is kept on disk until the command ends.
  private static Path rereadable(String name) throws IOException {
    if (name.equals("-")) {
      return spool(System.in);
    }
    var path = Path.of(name);
    if (Files.isRegularFile(path)) {
      return path;
    }
    if (Files.isDirectory(path)) {
      throw new IOException("it is a folder. Name the files in it, as in " + path.resolve("*.csv"));
    }
    try (var in = Files.newInputStream(path)) {
      return spool(in);
    }
  }

  private static Path spool(InputStream in) throws IOException {
    var copy = Files.createTempFile("weir-input", null);
    copy.toFile().deleteOnExit();
    try (var out = Files.newOutputStream(copy)) {
      in.transferTo(out);
    }
    return copy;
  }
}
