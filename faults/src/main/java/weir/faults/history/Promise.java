package weir.faults.history;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/// The seven promises, each with the checker that looks for a breach of it.
public enum Promise {
  ACCEPTED_MEANS_SAFE(AcceptedMeansSafe::check),
  EXACTLY_ONE_FATE(ExactlyOneFate::check),
  STORED_ONCE(StoredOnce::check),
  ONLY_BAD_DATA_FAILS(OnlyBadDataFails::check),
  WHAT_GOES_IN_COMES_OUT(WhatGoesInComesOut::check),
  NO_READ_GOES_BACK(NoReadGoesBack::check),
  DELIVERED_IN_ORDER(DeliveredInOrder::check);

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  private final BiConsumer<History, List<String>> checker;

  Promise(BiConsumer<History, List<String>> checker) {
    this.checker = checker;
  }

  /// One line for each breach.
  public List<String> breachesIn(History history) {
    var breaches = new ArrayList<String>();
    checker.accept(history, breaches);
    return breaches;
  }
}
