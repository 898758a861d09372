package weir.engine;

import java.net.http.HttpHeaders;
import weir.value.Bytes;

/// An answer from the API.
///
/// @param body cut short if it was over [Http#MAX_BODY_BYTES]
record Reply(int status, HttpHeaders headers, Bytes body) {}
