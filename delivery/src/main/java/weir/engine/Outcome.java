package weir.engine;

/// How the engine finished with a record. An outage is no outcome: it is waited out.
public sealed interface Outcome<T> {
  Parcel<T> parcel();

  record Delivered<T>(Parcel<T> parcel) implements Outcome<T> {}

  record DeadLetter<T>(Parcel<T> parcel, Refusal refusal) implements Outcome<T> {}
}
