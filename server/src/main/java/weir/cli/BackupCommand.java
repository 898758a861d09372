package weir.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.input.TeeInputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.backup.ArchiveReader;
import weir.backup.Manifest;
import weir.fault.BadSetup;
import weir.fault.Problem;
import weir.value.Json;

@Command(
    name = "backup",
    description = "Copy a running embedded Weir to one file, while it goes on working.",
    footer = {
      "",
      "Examples:",
      "  weir backup weir-$(date -I).tar.gz",
      "  weir backup - | ssh vault 'cat > weir.tar.gz'"
    })
final class BackupCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The .tar.gz to write, or - for stdout.")
  Path file = Path.of("");

  @Option(names = "--replace", description = "Replace FILE, once the new backup is whole.")
  boolean replace;

  @Mixin FormatOption format = new FormatOption();
  @Mixin Client client = new Client();

  @Override
  public Integer call() throws IOException {
    if (file.toString().equals("-")) {
      if (Output.isTerminal()) {
        throw Problem.badParameter("file", "A backup is binary. Name a file, or use a pipe.");
      }
      download(new FileOutputStream(FileDescriptor.out));
      return Exit.DONE;
    }
    var takenAt = save().takenAt();
    long bytes = Files.size(file);
    format.say(
        Json.write(Json.object("file", file.toString(), "bytes", bytes, "takenAt", takenAt)),
        "Wrote %s (%s bytes), as of %s.",
        file,
        bytes,
        takenAt);
    return Exit.DONE;
  }

  /// The file appears under its name only when it is whole, checked and on disk.
  private Manifest save() throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new BadSetup(file + " is not a plain file. Name one, or - for stdout.");
    }
    if (!replace && file.toFile().length() > 0) {
      throw new BadSetup(file + " exists. Choose another name, or give --replace.");
    }
    var target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    var folder = target.resolveSibling(".");
    try {
      // A temporary file is for its owner alone from the start.
      var draft = Files.createTempFile(folder, ".weir-backup", ".part");
      draft.toFile().deleteOnExit();
      try (var channel = FileChannel.open(draft, StandardOpenOption.WRITE);
          var names = FileChannel.open(folder)) {
        var manifest = download(Channels.newOutputStream(channel));
        channel.force(true);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        names.force(true);
        return manifest;
      }
    } catch (Client.Unreachable failure) {
      throw failure;
    } catch (IOException failure) {
      throw unwritable(failure);
    }
  }

  /// Checks the archive as it passes.
  private Manifest download(OutputStream out) throws IOException {
    var copy =
        new ProxyOutputStream(out) {
          @Override
          protected void handleIOException(IOException failure) {
            throw unwritable(failure);
          }
        };
    try (var in = client.stream("POST", new Route("/api/backup"), Map.of())) {
      var archive = new ArchiveReader(new TeeInputStream(in, copy), "What the server sent");
      try (var progress = new Progress(archive.manifest().bytes())) {
        archive.copyTo(_ -> OutputStream.nullOutputStream(), progress::advance);
      }
      return archive.manifest();
    }
  }

  private BadSetup unwritable(IOException failure) {
    var reason =
        switch (failure) {
          case NoSuchFileException _ -> "its folder does not exist";
          case AccessDeniedException _ -> "permission denied";
          default -> failure.getMessage();
        };
    return new BadSetup("Cannot write the backup to " + file + ": " + reason + ".", failure);
  }
}
