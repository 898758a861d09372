package weir.connect;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;
import static org.apache.kafka.common.config.ConfigDef.Type.PASSWORD;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import org.apache.kafka.common.config.ConfigDef;

/// Describes the settings to Connect's tools. Defaults and checks are the engine's, so each key is
/// plain text here. Any other `headers.NAME`, and `on-status.CODE`, may be given as well.
final class SinkKeys {
  private SinkKeys() {}

  static ConfigDef definition() {
    return new ConfigDef()
        .define("url", STRING, null, HIGH, "Required. Takes one record; {..} is JSONata.")
        .define("method", STRING, null, MEDIUM, "POST (the default), PUT, PATCH or DELETE.")
        .define("body", STRING, null, MEDIUM, "JSONata for the body. Default: the message.")
        .define("bulk.url", STRING, null, HIGH, "Takes a JSON array when several records wait.")
        .define("bulk.method", STRING, null, LOW, "The method of bulk calls. Default: POST.")
        .define("bulk.max-records", STRING, null, MEDIUM, "The most in one call. Default: 500.")
        .define("bulk.max-bytes", STRING, null, MEDIUM, "The largest bulk body. Default: 1MB.")
        .define("bulk.wrap", STRING, null, MEDIUM, "Puts the array in an object, under this name.")
        .define("bulk.item", STRING, null, MEDIUM, "JSONata for one item. Default: as body.")
        .define("bulk.unique-keys", STRING, null, LOW, "If true, no key is twice in one call.")
        .define("bulk.failures", STRING, null, MEDIUM, "JSONata for refused positions in a reply.")
        .define("bulk.linger", STRING, null, LOW, "How long a record waits for more. Default: 0s.")
        .define("delete.when", STRING, null, MEDIUM, "JSONata that is true for a delete.")
        .define("delete.url", STRING, null, MEDIUM, "Takes one delete. Default: url.")
        .define("delete.method", STRING, null, LOW, "The method of deletes. Default: DELETE.")
        .define("delete.body", STRING, null, LOW, "JSONata for a delete's body. Default: none.")
        .define("headers.Authorization", PASSWORD, null, MEDIUM, "Sent with every call.")
        .define("oauth2.token-url", STRING, null, MEDIUM, "Gives tokens for client credentials.")
        .define("oauth2.client-id", STRING, null, MEDIUM, "The client's id.")
        .define("oauth2.client-secret", PASSWORD, null, MEDIUM, "The client's secret.")
        .define("oauth2.client-auth", STRING, null, LOW, "basic (the default) or body.")
        .define("oauth2.scope", STRING, null, LOW, "The scope to ask for.")
        .define("oauth2.audience", STRING, null, LOW, "The audience to ask for.")
        .define("concurrency", STRING, null, MEDIUM, "Calls in flight in each task. Default: 1.")
        .define("rate", STRING, null, MEDIUM, "The most calls by each task, such as 10/s.")
        .define("timeout", STRING, null, LOW, "For a whole call, reply included. Default: 30s.")
        .define("max-backoff", STRING, null, LOW, "The longest wait to retry. Default: 30s.")
        .define("max-retry-after", STRING, null, LOW, "The cap on Retry-After. Default: 10m.");
  }
}
