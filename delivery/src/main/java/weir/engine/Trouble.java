package weir.engine;

import java.time.Duration;

/// What stops the oldest record that the engine could not deliver yet.
///
/// @param held whether the set-up is at fault, so that nothing else is sent either
/// @param error what happened, without the reply's body, which may quote a record
/// @param reply the start of that body, or empty
/// @param retryIn zero while the next attempt is under way
public record Trouble<T>(
    Parcel<T> blocking, boolean held, String error, String reply, int attempts, Duration retryIn) {}
