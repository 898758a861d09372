package weir.rules;

import static weir.expression.Expression.ABSENT;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.settings.Setting;
import weir.value.Excerpts;

/// The steps that move, fill, hide or remove fields.
final class FieldSteps {
  private FieldSteps() {}

  static Step.Action rename(Setting setting) {
    var renames = Steps.byField(setting, to -> to.as(Field::parse));
    return (Map<String, @Nullable Object> payload, Instant _) -> {
      // Take them all first, so that two fields can swap names.
      var values = new @Nullable Object[renames.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = renames.get(i).field().take(payload);
      }
      for (int i = 0; i < values.length; i++) {
        if (!ABSENT.equals(values[i])) {
          moveIn(payload, renames.get(i), values[i]);
        }
      }
      return true;
    };
  }

  private static void moveIn(
      Map<String, @Nullable Object> payload, Steps.Entry<Field> rename, @Nullable Object value) {
    var target = rename.value();
    var existing = target.get(payload);
    if (existing == null || ABSENT.equals(existing)) {
      target.put(payload, value);
    } else if (value != null && !existing.equals(value)) {
      throw new Rejection(
          "field_conflict",
          target.toString(),
          "%s cannot become %s, which already holds %s. Remove one of the two in an earlier step."
              .formatted(rename.field(), target, Excerpts.describe(existing)));
    }
  }

  static Step.Action defaults(Setting setting) {
    var defaults = Steps.byField(setting, value -> Optional.ofNullable(value.value()));
    return (Map<String, @Nullable Object> payload, Instant _) -> {
      for (var entry : defaults) {
        var existing = entry.field().get(payload);
        if (existing == null || ABSENT.equals(existing)) {
          entry.field().put(payload, Trees.copy(entry.value()));
        }
      }
      return true;
    };
  }

  static Step.Action remove(Setting setting) {
    return erase(Steps.fields(setting), Map::remove);
  }

  static Step.Action mask(Setting setting) {
    return erase(
        Steps.fields(setting), (holder, name) -> holder.computeIfPresent(name, (_, _) -> "***"));
  }

  private static Step.Action erase(List<Field> fields, Field.Visitor eraser) {
    var erasures = fields.stream().map(field -> new Erasure(field, eraser)).toList();
    return (Map<String, @Nullable Object> payload, Instant _) -> {
      for (var erasure : erasures) {
        erasure.field().visit(payload, erasure);
      }
      return true;
    };
  }

  private record Erasure(Field field, Field.Visitor eraser) implements Field.Visitor {
    @Override
    public void visit(Map<String, @Nullable Object> holder, String name) {
      eraser.visit(holder, name);
    }

    /// A sender that starts to encode an object as text must not slip its fields past the rule.
    @Override
    public void blockedBy(String text, String name) {
      if (text.contains('"' + name + '"')) {
        throw new Rejection(
            "field_in_text",
            field.toString(),
            field + " seems to be inside JSON that was sent as text. Name the text's own field.");
      }
    }
  }
}
