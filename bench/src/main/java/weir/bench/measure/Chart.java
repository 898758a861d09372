package weir.bench.measure;

import com.google.common.math.DoubleMath;
import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// Draws how far each judged row of a report's table lies from its target.
public final class Chart {
  private static final Pattern JUDGED =
      Pattern.compile(
          "(?m)^\\| (S\\d+) \\| (.+?) \\| (.+?) \\|.* \\| ([\\d.]+)[^|]* \\| ([≤≥]) ([\\d.]+) \\|");

  private static final int WIDTH = 960;
  private static final int TOP = 48;
  private static final int ROW = 20;
  private static final int TARGET_AT = 790;
  private static final int PER_DOUBLING = 45;

  private Chart() {}

  /// Takes Markdown, and gives SVG.
  public static String of(String page) {
    var rows = JUDGED.matcher(page).results().toList();
    int height = TOP + ROW * rows.size() + 10;
    var svg = new StringBuilder();
    svg.append(
        format(
            """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$d %2$d" font-family="sans-serif" font-size="12">
            <rect width="%1$d" height="%2$d" fill="white"/>
            <text x="10" y="20" font-weight="bold">Each ratio against its target. A bar to the right meets it.</text>
            """,
            WIDTH, height));
    var ticks = List.of("⅛", "¼", "½", "target", "2×", "4×", "8×");
    for (int i = 0; i < ticks.size(); i++) {
      svg.append(
          format(
              "<path d=\"M%1$d %2$dV%3$d\" stroke=\"#ddd\"/><text x=\"%1$d\" y=\"%4$d\" text-anchor=\"middle\">%5$s</text>\n",
              TARGET_AT + (i - ticks.size() / 2) * PER_DOUBLING,
              TOP,
              height - 10,
              TOP - 8,
              ticks.get(i)));
    }
    for (int i = 0; i < rows.size(); i++) {
      svg.append(bar(rows.get(i), TOP + i * ROW));
    }
    return svg.append("</svg>\n").toString();
  }

  private static String bar(MatchResult row, int y) {
    double doublings =
        DoubleMath.log2(Double.parseDouble(row.group(4)) / Double.parseDouble(row.group(6)));
    double length = (row.group(5).equals("≥") ? doublings : -doublings) * PER_DOUBLING;
    var work = row.group(2).replaceAll(" \\([^)]*\\)|`", "");
    return format(
        "<text x=\"10\" y=\"%d\">%s</text><rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"12\" fill=\"%s\"/>\n",
        y + 14,
        XmlEscapers.xmlContentEscaper().escape(row.group(1) + " " + work + ": " + row.group(3)),
        TARGET_AT + Math.min(0, length),
        y + 4,
        Math.max(1, Math.abs(length)),
        length >= 0 ? "#0f766e" : "#c2410c");
  }

  @FormatMethod
  private static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }
}
