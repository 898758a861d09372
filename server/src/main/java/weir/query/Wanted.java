package weir.query;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import weir.access.Caller;
import weir.record.SourcePattern;

/// The sources that a request names, narrowed to those that its key may see.
record Wanted(Set<SourcePattern> patterns, Caller caller) {
  /// No names stand for all that the caller may see.
  ///
  /// @throws weir.fault.Problem 403 if a source that the caller may not see is named outright
  static Wanted of(List<String> names, Caller caller) {
    var patterns = names.stream().map(SourcePattern::parse).collect(Collectors.toSet());
    patterns.stream()
        .filter(SourcePattern::isExact)
        .forEach(one -> caller.requireSource(one.text()));
    return new Wanted(patterns.isEmpty() ? Set.of(caller.sources()) : patterns, caller);
  }

  boolean includes(String source) {
    return caller.sees(source) && patterns.stream().anyMatch(pattern -> pattern.matches(source));
  }
}
