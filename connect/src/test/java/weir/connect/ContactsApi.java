package weir.connect;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import weir.engine.testing.FakeApi;
import weir.engine.testing.FakeApi.Answer;
import weir.engine.testing.FakeApi.Call;

/// An API that keeps a copy of the contacts, one at a time or in bulk.
final class ContactsApi implements AutoCloseable {
  final FakeApi http = new FakeApi();
  final Map<Long, String> namesById = new ConcurrentHashMap<>();

  ContactsApi() {
    http.answer(this::answer);
  }

  private Answer answer(Call call) {
    if (call.method().equals("DELETE")) {
      var id = Long.valueOf(call.path().substring("/contacts/".length()));
      return Answer.of(namesById.remove(id) == null ? 404 : 204);
    }
    for (var contact : call.records()) {
      namesById.put((Long) contact.get("id"), (String) contact.get("name"));
    }
    return Answer.OK;
  }

  List<Integer> bulkSizes() {
    return http.calls().stream()
        .filter(call -> call.path().equals("/batch"))
        .map(call -> call.records().size())
        .toList();
  }

  @Override
  public void close() {
    http.close();
  }
}
