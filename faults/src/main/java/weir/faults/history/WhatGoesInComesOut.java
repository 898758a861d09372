package weir.faults.history;

import java.util.List;
import java.util.Map;

/// What is exported or delivered equals what was sent, and a value that cannot be kept is named.
final class WhatGoesInComesOut {
  private WhatGoesInComesOut() {}

  static void check(History history, List<String> breaches) {
    var sentByTag = history.sentByTag();
    Map.of("exported", history.stored(), "delivered", history.delivered())
        .forEach((how, copies) -> {
          for (var copy : copies) {
            var sent = sentByTag.get(copy.tag());
            if (sent == null || sent.fingerprint() != copy.fingerprint()) {
              breaches.add(how + ", but not as it was sent: " + copy);
            }
          }
        });
    for (var letter : history.deadLetters()) {
      var sent = sentByTag.get(letter.tag());
      if (sent != null
          && sent.kind() == Kind.INEXACT
          && !Kind.INEXACT_FIELD.equals(letter.field())) {
        breaches.add("does not name the field that could not be kept: " + letter);
      }
    }
  }
}
