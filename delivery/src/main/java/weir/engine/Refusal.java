package weir.engine;

import org.jspecify.annotations.Nullable;

/// Why a record is a dead letter.
///
/// @param code `refused`, `too_large`, `skipped`, `not_json`, `bad_url` or `expression_failed`
/// @param field the setting or the part of a URL that failed, if one did
/// @param error may quote the API's reply, but holds no secret
public record Refusal(String code, @Nullable String field, String error) {}
