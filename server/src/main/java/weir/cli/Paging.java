package weir.cli;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.fault.Problem;
import weir.format.RawJson;

/// `--limit` and `--all`, and the walk by cursor that they bound.
final class Paging {
  private static final int PAGE = 1000;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Print at most this many. Default: 50.")
  long limit = 50;

  @Option(names = "--all", description = "Print all that match, whatever the limit.")
  boolean all;

  /// Null if there is none.
  @Nullable Long limit() {
    if (limit < 1) {
      throw Problem.badParameter("limit", "--limit is 1 or more.");
    }
    return all ? null : limit;
  }

  /// Gives `pages` the items of each page, which the reply holds under `member`.
  void walk(Client client, Route route, String member, Consumer<List<RawJson>> pages)
      throws IOException {
    long wanted = limit() == null ? Long.MAX_VALUE : limit;
    long left = wanted;
    String cursor = null;
    do {
      var page = client.get(route.with("limit", Math.min(left, PAGE)).with("cursor", cursor));
      var items = page.get(member).items();
      pages.accept(items);
      left -= items.size();
      var next = page.get("nextCursor");
      cursor = next.isNull() ? null : next.text();
    } while (cursor != null && left > 0);
    if (cursor != null) {
      Terminal.tell("There are more than these " + limit + ": raise --limit, or give --all.");
    } else if (left == wanted && Output.isTerminal()) {
      Terminal.tell("Nothing matches.");
    }
  }
}
