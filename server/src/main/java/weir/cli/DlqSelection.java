package weir.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.fault.Problem;

/// The dead letters that a command is to change. Something has to be chosen, if only by `--all`.
final class DlqSelection {
  @Parameters(paramLabel = "ID", arity = "0..*", description = "Ids of dead letters.")
  List<String> ids = new ArrayList<>();

  @Mixin DlqFilter filter = new DlqFilter();

  @Option(names = "--all", description = "Every open dead letter.")
  boolean all;

  Map<String, @Nullable Object> toJson() {
    var json = filter.given();
    if (!ids.isEmpty()) {
      json.put("ids", ids);
    }
    if (json.isEmpty() && !all) {
      throw Problem.badParameter(
          "all", "Name some ids, choose with options such as --source and --code, or give --all.");
    }
    json.put("all", all);
    return json;
  }
}
