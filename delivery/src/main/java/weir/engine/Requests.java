package weir.engine;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.engine.DeliverySettings.Bulk;
import weir.engine.Request.Route;
import weir.value.Bytes;
import weir.value.Json;

/// Makes the requests that carry records.
final class Requests {
  private final DeliverySettings settings;
  private final UrlTemplate singleUrl;
  private final UrlTemplate deleteUrl;
  private final @Nullable URI bulkUrl;

  Requests(DeliverySettings settings) {
    this.settings = settings;
    var delete = settings.delete();
    var bulk = settings.bulk();
    singleUrl = Unusable.at("url", () -> new UrlTemplate(settings.single().url()));
    deleteUrl =
        delete == null
            ? singleUrl
            : Unusable.at("delete.url", () -> new UrlTemplate(delete.target().url()));
    bulkUrl =
        bulk == null
            ? null
            : Unusable.at("bulk.url", () -> new UrlTemplate(bulk.target().url()).fixed());
  }

  /// Runs the expressions of both ways at once, so that a record's fate never hangs on the backlog.
  <T> Item<T> prepare(Parcel<T> parcel) throws Refused {
    var payload = new Payload(parcel);
    var delete = settings.delete();
    if (delete != null && Objects.equals(payload.evaluate(delete.when(), "delete.when"), true)) {
      var target = delete.target();
      var body = target.body() == null ? null : payload.render(target.body(), "delete.body");
      var url = deleteUrl.fill(payload);
      return new Item<>(
          parcel, new Request(Route.DELETE, target.method(), url, body, parcel.id()), null);
    }
    var single = settings.single();
    var url = singleUrl.fill(payload);
    var body = payload.render(single.body(), "body");
    var request = new Request(Route.SINGLE, single.method(), url, body, parcel.id());
    var bulk = settings.bulk();
    if (bulk == null) {
      return new Item<>(parcel, request, null);
    }
    var item = bulk.target().body();
    return new Item<>(
        parcel,
        request,
        Objects.equals(item, single.body()) ? body : payload.render(item, "bulk.item"));
  }

  Request carrying(List<? extends Item<?>> items) {
    if (items.size() == 1) {
      return items.getFirst().single();
    }
    var bulk = Objects.requireNonNull(settings.bulk());
    return new Request(
        Route.BULK,
        bulk.target().method(),
        Objects.requireNonNull(bulkUrl),
        body(bulk, items),
        null);
  }

  private static Bytes body(Bulk bulk, List<? extends Item<?>> items) {
    var wrap = bulk.wrap();
    var body = new ByteArrayOutputStream(items.stream().mapToInt(Item::bulkBytes).sum() + 64);
    if (wrap != null) {
      body.writeBytes(opening(wrap));
    }
    char separator = '[';
    for (var item : items) {
      var json = Objects.requireNonNull(item.bulkItem());
      body.write(separator);
      body.write(json.array(), json.offset(), json.length());
      separator = ',';
    }
    body.write(']');
    if (wrap != null) {
      body.write('}');
    }
    return Bytes.of(body.toByteArray());
  }

  /// How much a bulk body takes beyond its items and the separator before each.
  static int framingBytes(String wrap) {
    return opening(wrap).length + "]}".length();
  }

  private static byte[] opening(String wrap) {
    return Bytes.utf8("{" + Json.write(wrap) + ":").toArray();
  }
}
