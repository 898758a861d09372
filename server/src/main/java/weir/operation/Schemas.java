package weir.operation;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weir.fault.Problem;
import weir.http.Reply;
import weir.http.Route;
import weir.log.Topics;
import weir.settings.Suggestions;

/// Serves the JSON Schemas of the topics and of the pipeline file.
public final class Schemas {
  private static final List<String> FILES =
      Stream.of(Topics.RAW, Topics.DEAD_LETTERS, Topics.PROCESSED, "pipeline")
          .map(name -> name + ".json")
          .toList();

  private Schemas() {}

  public static List<Route> routes() {
    return List.of(
        Route.get("/schemas", "Lists the JSON Schemas.")
            .replies(200, "{schemas}: their paths.")
            .open()
            .handle(_ ->
                Reply.json(
                    Map.of("schemas", FILES.stream().map(file -> "/schemas/" + file).toList()))),
        Route.get(
                "/schemas/{file}",
                "The JSON Schema of a topic's messages, or of the pipeline file.")
            .replies(200, "The schema.")
            .open()
            .handle(request -> schema(request.pathParameter("file"))));
  }

  private static Reply schema(String file) {
    if (!FILES.contains(file)) {
      throw Problem.notFound("There is no such schema. " + Suggestions.hint(file, FILES));
    }
    return Reply.resource("schemas/" + file, "application/schema+json");
  }
}
