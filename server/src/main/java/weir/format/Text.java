package weir.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import weir.fault.Problem;

/// An input with its charset: the one that its byte order mark says, else the given one, else
/// UTF-8.
record Text(Input input, Charset charset, int markBytes) {
  /// Unicode sets this code point aside for a program's own use.
  private static final char UNDECODABLE = '\uffff';

  static Text of(Input input, @Nullable Charset given) throws IOException {
    try (var in =
        BOMInputStream.builder()
            .setInputStream(input.open())
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get()) {
      var mark = in.getBOM();
      return mark == null
          ? new Text(input, Objects.requireNonNullElse(given, UTF_8), 0)
          : new Text(input, Charset.forName(mark.getCharsetName()), mark.length());
    }
  }

  /// Reading throws `CharacterCodingException` at bytes that the charset does not have.
  Reader reader() throws IOException {
    return new InputStreamReader(afterMark(), charset.newDecoder());
  }

  /// The first bytes as text, for a look at how it starts.
  String head(int bytes) throws IOException {
    try (var in = afterMark()) {
      return new String(in.readNBytes(bytes), charset);
    }
  }

  /// UTF-8 input is passed on unchecked.
  InputStream asUtf8() throws IOException {
    return charset.equals(UTF_8)
        ? afterMark()
        : ReaderInputStream.builder().setReader(reader()).setCharset(UTF_8).get();
  }

  /// The refusal for a `CharacterCodingException`, which does not say where it happened.
  Problem undecodable() throws IOException {
    var decoder =
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE));
    long line = 1;
    long column = 1;
    try (var in = new BufferedReader(new InputStreamReader(afterMark(), decoder))) {
      for (int last = 0, c = in.read(); c >= 0 && c != UNDECODABLE; last = c, c = in.read()) {
        if (c == '\r' || c == '\n') {
          line += c == '\n' && last == '\r' ? 0 : 1;
          column = 1;
        } else if (!Character.isLowSurrogate((char) c)) {
          column++;
        }
      }
    }
    return undecodable(charset, line, column);
  }

  static Problem undecodable(Charset charset, long line, long column) {
    return Refusals.at(
        line,
        column,
        "bad_encoding",
        "these bytes are not %s text. Save it as UTF-8, or name its charset, as in charset=windows-1252."
            .formatted(charset));
  }

  private InputStream afterMark() throws IOException {
    var in = input.open();
    in.skipNBytes(markBytes);
    return in;
  }
}
