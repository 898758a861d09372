package weir.query;

import com.google.common.collect.HashMultiset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import weir.where.FieldPath;

/// Names payload fields in a flat row, where no two columns may share a name.
final class Headings {
  private Headings() {}

  /// A field goes by its own name, `a.b` if it is nested. If one of the `reserved` columns has that
  /// name, it is `payload.a.b`. If another field has it, it gets backticks, as in a condition.
  static List<String> of(List<FieldPath> fields, Collection<String> reserved) {
    var labels = HashMultiset.create(fields.stream().map(FieldPath::label).toList());
    var taken = new HashSet<>(reserved);
    var headings = new ArrayList<String>();
    for (var field : fields) {
      var own = labels.count(field.label()) > 1 ? field.toString() : field.label();
      var heading = own;
      // A made-up name must not take the place of a field that really has it.
      while ((!heading.equals(own) && labels.contains(heading)) || !taken.add(heading)) {
        heading = "payload." + heading;
      }
      headings.add(heading);
    }
    return headings;
  }
}
