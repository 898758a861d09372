package weir.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Splitter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import weir.fault.Problem;
import weir.record.Incoming;
import weir.value.Bytes;

/// Shorthand for the readers' tests. In text given here, ` stands for a double quote.
final class Reading {
  private Reading() {}

  static Bytes text(String text) {
    return Bytes.utf8(text.replace('`', '"'));
  }

  static Body read(Bytes body, String source, String contentType, String query) {
    Map<String, String> parameters =
        Splitter.on('&').omitEmptyStrings().withKeyValueSeparator('=').split(query);
    return Bodies.read(body, BodyOptions.of(source, contentType, parameters::get), _ -> {});
  }

  /// Each payload, or `!code text` for an invalid line.
  static List<String> items(Body body) {
    return body.items().stream()
        .map(item ->
            switch (item) {
              case Incoming.Valid valid -> valid.payload().toString();
              case Incoming.Invalid invalid -> "!" + invalid.code() + " " + invalid.line();
            })
        .map(json -> json.replace('"', '`'))
        .toList();
  }

  static Problem refusal(ThrowingCallable reading) {
    var problem = catchThrowableOfType(Problem.class, reading);
    assertThat(problem).as("a refusal").isNotNull();
    return problem;
  }

  /// Such as `400 malformed_json 2:5`.
  static String summary(Problem problem) {
    var extras = problem.extras();
    var place =
        extras.containsKey("line") ? " " + extras.get("line") + ":" + extras.get("column") : "";
    return problem.status() + " " + problem.code() + place;
  }

  static byte[] gzip(byte[] content) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
