package weir.engine;

import java.net.http.HttpHeaders;
import weir.value.Bytes;

/// An answer from the API, whose `body` may have been cut short.
record Reply(int status, HttpHeaders headers, Bytes body) {}
