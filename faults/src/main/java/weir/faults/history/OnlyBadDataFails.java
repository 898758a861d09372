package weir.faults.history;

import java.util.List;

/// Every good record on the log is stored, whatever came before it and whatever was down, and only
/// bad ones are dead letters.
final class OnlyBadDataFails {
  private OnlyBadDataFails() {}

  static void check(History history, List<String> breaches) {
    var stored = history.storedTags();
    var dead = history.deadTags();
    for (var sent : history.logged()) {
      if (dead.contains(sent.tag()) && !sent.kind().mayBeDeadLetter()) {
        breaches.add("a dead letter through no fault of its own: " + sent);
      } else if (sent.kind() == Kind.GOOD && !stored.contains(sent.tag())) {
        breaches.add("never stored: " + sent);
      } else if (stored.contains(sent.tag()) && !sent.kind().mayBeStored()) {
        breaches.add("stored against the rules: " + sent);
      }
    }
    for (var request : history.requests()) {
      for (var reply : request.replies()) {
        if (reply instanceof Reply.Wrong(var answer)) {
          breaches.add("wrongly answered: " + answer);
        }
      }
    }
  }
}
