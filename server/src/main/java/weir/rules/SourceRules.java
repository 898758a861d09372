package weir.rules;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.record.Fate;
import weir.record.Limits;
import weir.value.Bytes;
import weir.value.Excerpts;

/// Everything that the pipeline says about one source. Safe to share between threads.
public final class SourceRules {
  private final Options options;
  private final Nulls nulls;
  private final Step[] steps;
  private final @Nullable PayloadSchema schema;
  private final @Nullable Field key;

  SourceRules(Options options) {
    this.options = options;
    this.nulls = options.nulls().orElse(Nulls.DROP);
    this.steps = options.steps().toArray(Step[]::new);
    this.schema = options.schema().orElse(null);
    this.key =
        options.key().filter(name -> !name.equals(Options.NO_KEY)).map(Field::parse).orElse(null);
  }

  /// Applies `nulls`, the steps, the normaliser and the schema, in that order. The result depends
  /// on the arguments alone, and no content makes it throw.
  ///
  /// @param rawPayload well-formed JSON of any kind
  public Cleaning clean(Bytes rawPayload, Instant ingestedAt) {
    String stage = null;
    try {
      var cleaned = steps.length == 0 ? PlainScan.normalise(rawPayload, nulls) : null;
      if (cleaned == null) {
        var payload = Normaliser.read(rawPayload);
        nulls.applyTo(payload);
        for (var step : steps) {
          stage = step.label();
          if (!step.action().apply(payload, ingestedAt)) {
            return new Cleaning.Stopped(new Fate.Filtered(stage));
          }
        }
        stage = null;
        cleaned = Normaliser.write(payload);
      }
      if (schema != null) {
        stage = "schema";
        schema.check(cleaned);
      }
      return new Cleaning.Kept(cleaned);
    } catch (Rejection rejection) {
      return new Cleaning.Stopped(rejection.at(stage));
    } catch (RuntimeException | StackOverflowError fault) {
      // A record that trips a fault in a library must not stop those behind it.
      var rejection = new Rejection("rule_failed", null, "Cleaning failed with " + fault);
      return new Cleaning.Stopped(rejection.at(stage));
    }
  }

  /// The text of the `key` field. Null without that option, or if the field is no string, number or
  /// boolean.
  public @Nullable String keyOf(Bytes rawPayload) {
    var text = key == null ? null : key.textIn(rawPayload);
    return text == null ? null : Excerpts.clip(text, Limits.KEY_CHARACTERS);
  }

  /// False for `key: none`, which lets the source's records spread over all partitions.
  public boolean ordered() {
    return key != null || options.key().isEmpty();
  }

  public Optional<String> description() {
    return options.description();
  }

  public Optional<String> owner() {
    return options.owner();
  }

  /// The payload field that is the source's clock, as it was written.
  public Optional<String> time() {
    return options.time();
  }

  /// Empty if records are kept for ever.
  public Optional<Duration> retention() {
    return options.retention().filter(duration -> !duration.equals(Options.FOREVER));
  }

  /// The payload fields to index, as they were written.
  public List<String> indexes() {
    return options.indexes().orElse(List.of());
  }

  /// From the name of a top-level field to the request header that fills it.
  public Map<String, String> headers() {
    return options.headers().orElse(Map.of());
  }

  public Optional<Webhook> webhook() {
    return options.webhook();
  }
}
