package weir.engine;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import weir.value.Bytes;

/// One call to the API, less the headers that all calls share.
record Request(Route route, Method method, URI url, @Nullable Bytes body, @Nullable String id) {
  /// Errors name a URL by its setting, because the URL itself may hold a secret or a record's data.
  enum Route {
    SINGLE("url"),
    BULK("bulk.url"),
    DELETE("delete.url");

    private final String setting;

    Route(String setting) {
      this.setting = setting;
    }

    @Override
    public String toString() {
      return setting;
    }
  }
}
