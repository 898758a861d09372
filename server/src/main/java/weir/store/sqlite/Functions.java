package weir.store.sqlite;

import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.Function;
import weir.value.Bytes;
import weir.value.Json;
import weir.value.Numbers;
import weir.where.EventTime;
import weir.where.Values;

/// Teaches a connection the two things that SQLite cannot do exactly. Both take JSON text.
final class Functions {
  private Functions() {}

  static void register(Connection connection) throws SQLException {
    Function.create(
        connection,
        "weir_compare",
        new Function() {
          @Override
          protected void xFunc() throws SQLException {
            result(
                Values.compareNumbers(Numbers.parse(value_text(0)), Numbers.parse(value_text(1))));
          }
        });
    Function.create(
        connection,
        "weir_time",
        new Function() {
          @Override
          protected void xFunc() throws SQLException {
            var json = value_blob(0);
            var millis = EventTime.millis(json == null ? null : Json.read(Bytes.of(json)));
            if (millis.isPresent()) {
              result(millis.getAsLong());
            } else {
              result();
            }
          }
        });
  }
}
