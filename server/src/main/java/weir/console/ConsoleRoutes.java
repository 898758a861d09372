package weir.console;

import java.util.List;
import java.util.stream.Stream;
import weir.http.Route;

/// The console's pages and files. They hold no data, so they need no key.
public final class ConsoleRoutes {
  /// Every view has a URL of its own, which `app/routes.js` tells apart.
  private static final List<String> VIEWS =
      List.of(
          "/",
          "/sources",
          "/sources/{source}",
          "/sources/{source}/tail",
          "/sources/{source}/fields",
          "/sources/{source}/chart",
          "/sources/{source}/records/{id}",
          "/dead-letters",
          "/dead-letters/list",
          "/dead-letters/{id}",
          "/pipeline",
          "/pipeline/versions",
          "/pipeline/versions/{version}",
          "/deliveries",
          "/upload");

  private ConsoleRoutes() {}

  public static List<Route> routes() {
    var files =
        Route.get("/console/{folder}/{file}", "A script, style sheet or image of the console.")
            .open()
            .handle(request ->
                Asset.named(request.pathParameter("folder"), request.pathParameter("file"))
                    .replyTo(request));
    return Stream.concat(VIEWS.stream().map(ConsoleRoutes::view), Stream.of(files)).toList();
  }

  private static Route view(String path) {
    return Route.get(path, "A view of the console.")
        .open()
        .ignoreOtherParameters()
        .replies(200, "HTML")
        .handle(request -> Asset.page().replyTo(request));
  }
}
