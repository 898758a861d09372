package weir.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fault.BadSetup;

/// Sends the log to standard error or a file: Weir's own lines at the chosen level, and libraries'
/// only if they are errors.
final class Logging {
  private static final String LINE =
      "%d{yyyy-MM-dd'T'HH:mm:ss.SSS'Z', UTC} %-5level %logger{0}: %msg%n";

  /// These report, at length and on every retry, the outages that Weir reports once.
  private static final List<String> SILENT =
      List.of(
          "com.zaxxer.hikari",
          "io.lettuce",
          "org.mongodb",
          "org.apache.kafka.clients",
          "org.apache.kafka.common.network");

  private Logging() {}

  static void configure(ServeOptions.LogLevel level, @Nullable Path file) {
    var context = (LoggerContext) LoggerFactory.getILoggerFactory();
    context.reset();
    var encoder = new PatternLayoutEncoder();
    encoder.setContext(context);
    encoder.setPattern(LINE);
    encoder.setCharset(UTF_8);
    encoder.start();
    var appender = new OutputStreamAppender<ILoggingEvent>();
    appender.setContext(context);
    appender.setEncoder(encoder);
    appender.setOutputStream(file == null ? System.err : append(file));
    appender.start();

    var root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.addAppender(appender);
    root.setLevel(Level.ERROR);
    SILENT.forEach(name -> context.getLogger(name).setLevel(Level.OFF));
    context.getLogger("weir").setLevel(Level.toLevel(level.name()));
    // pgJDBC logs through the JDK, and quotes a URL that it cannot read, password and all.
    LogManager.getLogManager().reset();
  }

  private static OutputStream append(Path file) {
    try {
      return Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException failure) {
      throw new BadSetup(
          "Cannot write the log to " + file + " (" + failure.getMessage() + ").", failure);
    }
  }
}
