package weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import weir.testing.Api;
import weir.testing.WeirProcess;
import weir.testing.Wire;

/// Walks every route in `/openapi.json` with parameters, headers and bodies that are wrong.
public interface BadRequestsContract {
  /// As they stand in a URL.
  List<String> ODD_TEXTS =
      List.of(
          "",
          "%20",
          "-1",
          "0",
          "1.5",
          "2147483648",
          "99999999999999999999999",
          "1e999999999",
          "%00",
          "a%0D%0Ab",
          "%FF%FE",
          "%ED%A0%BD",
          "%F0%9F%98%80",
          "\u00c3\u00a9\u00ff",
          "%",
          "*",
          "%2E%2E",
          "a%2Fb",
          "%60",
          "'%22%5C",
          "$a",
          "a..b",
          "%60%60",
          "sum:",
          "avg:$a.",
          "0s",
          "9999999999999d",
          "-9999999999999d",
          "0000-01-01",
          "%2B999999999-12-31",
          "2026-02-30",
          "(".repeat(2000),
          "x".repeat(20_000));

  List<String> ODD_VALUES =
      List.of(
          "null",
          "true",
          "-1",
          "1e999",
          "1e99999999999",
          "[]",
          "{}",
          "[null]",
          "[[]]",
          "\"\"",
          "\"*\"",
          "\"\\u0000\"",
          "[\"\\u0000\"]",
          "\"\\ud83d\"",
          "[{\"\\ud83d\":\"\\ud83d\"}]",
          "\"0/s\"",
          "\"-9999999999999d\"",
          "\"" + "x".repeat(20_000) + "\"",
          "[".repeat(498) + "]".repeat(498));

  List<String> ODD_BODIES =
      List.of(
          "",
          " ",
          "null",
          "[]",
          "7",
          "{",
          "{\"a\":",
          "{\"\\u0000\":1}",
          "\u00ff\u00fe{",
          "\0\0\0{\u00ff\u00ff\u00ff\u00ff",
          "\0\0\u00ff\u00fe",
          "\u001f\u008b\b\0",
          "a,a\n\"",
          "a: &a [*a]",
          "? [a]\n: !!binary x",
          "a: \"\\UFFFFFFFF\"",
          "# \0",
          "[".repeat(100_000),
          "{\"a\":".repeat(5000) + "1" + "}".repeat(5000));

  List<String> ODD_HEADERS =
      List.of(
          "Content-Type: text/csv",
          "Content-Type: ;charset=",
          "Content-Type: text/csv;charset=x-JISAutoDetect",
          "Content-Type: a;charset=\u00ff",
          "Content-Encoding: gzip",
          "Content-Encoding: br",
          "Idempotency-Key:",
          "Idempotency-Key: \u00ff",
          "If-Match: x",
          "If-None-Match: \"",
          "Last-Event-ID: :99999999999999999999",
          "Authorization: Basic !",
          "Authorization: Bearer",
          "Origin: null",
          "Host: [",
          "Host: a:b:c",
          "Host:",
          "Content-Length: -1",
          "Transfer-Encoding: odd");

  /// For each route that takes JSON, a body that it accepts. Each member is spoiled in turn.
  Map<String, String> GOOD_BODIES =
      Map.of(
          "/api/ingestion", "{'source':'walked','key':'k','payload':{'n':1}}",
          "/api/deletions",
              "{'source':'walked','where':'n = 7','batch':null,'all':null,'dryRun':true}",
          "/api/keys", "{'name':'walked','scopes':['read'],'source':'walked'}",
          "/api/pipeline/try",
              "{'source':'walked','pipeline':'sources: {}','records':[{'n':1}],'limit':1}",
          "/api/dead-letters/discard",
              "{'source':'walked','ids':['a'],'code':'a','field':'a','stage':'processing','delivery':'a','batch':'a','from':'-1d','to':'now','all':null}",
          "/api/dead-letters/replay", "{'source':'walked','code':'a','rate':'1/s','dryRun':false}");

  record Call(String line, String header, String body) {}

  WeirProcess weir();

  @Test
  default void noRequestMakesWeirFail() {
    var api = weir().api();
    api.ingest("walked", "{\"n\":1,\"a\":\"x\"}\n{}");
    var calls = new ArrayList<Call>();
    api.get("/openapi.json")
        .expect(200)
        .get("paths")
        .forEachEntry((path, methods) ->
            methods.forEachEntry((method, operation) ->
                addCalls(method.toUpperCase(Locale.ROOT), path, operation, calls)));

    var faults =
        calls.stream()
            .gather(Gatherers.mapConcurrent(16, call -> faultOf(api, call)))
            .flatMap(Optional::stream)
            .toList();

    assertThat(calls).hasSizeGreaterThan(3000);
    assertThat(faults).isEmpty();
    assertThat(weir().output()).doesNotContain("\n\tat ");
  }

  private static void addCalls(String method, String path, JsonNode operation, List<Call> calls) {
    var names =
        operation
            .get("parameters")
            .valueStream()
            .filter(one -> one.get("in").asString().equals("query"))
            .map(one -> one.get("name").asString())
            .toList();
    var line = method + " " + path.replaceAll("\\{\\w+}", "walked");
    boolean takesBody = operation.has("requestBody");
    var good = GOOD_BODIES.getOrDefault(path, takesBody ? "n,a\n1,2\n" : "").replace('\'', '"');
    var type = good.startsWith("n,") ? "Content-Type: text/csv" : "Accept: */*";
    for (var odd : ODD_TEXTS) {
      if (path.contains("{")) {
        calls.add(
            new Call(
                method + " " + path.replaceAll("\\{\\w+}", Matcher.quoteReplacement(odd)),
                type,
                "{"));
      }
      names.forEach(name -> calls.add(new Call(line + "?" + name + "=" + odd, type, good)));
    }
    names.forEach(name -> calls.add(new Call(line + "?" + name + "=1&" + name + "=2", type, good)));
    calls.add(new Call(line + "?=&%00=&unknown", type, good));
    ODD_HEADERS.forEach(header -> calls.add(new Call(line, header, takesBody ? "{" : "")));
    if (takesBody) {
      for (var body : ODD_BODIES) {
        Stream.of("Accept: */*", "Content-Type: text/csv", "Content-Encoding: gzip")
            .forEach(header -> calls.add(new Call(line, header, body)));
      }
    }
    if (GOOD_BODIES.containsKey(path)) {
      var members = Api.JSON.readTree(good);
      for (var name : members.propertyNames()) {
        var others = members.deepCopy().asObject().without(name).toString();
        calls.add(new Call(line, type, others));
        ODD_VALUES.forEach(odd ->
            calls.add(
                new Call(line, type, "{\"" + name + "\":" + odd + "," + others.substring(1))));
      }
    }
  }

  /// A refusal has to be a problem with a code, and none may blame Weir or its servers.
  private static Optional<String> faultOf(Api api, Call call) {
    String fault;
    try (var wire = new Wire(api)) {
      var reply =
          wire.head(call.line, call.header, "Content-Length: " + call.body.length())
              .send(call.body)
              .reply();
      if (reply.status() < 400
          || (reply.status() < 500 && !reply.body().isEmpty() && !reply.code().isEmpty())) {
        return Optional.empty();
      }
      fault = reply.status() + " " + reply.body();
    } catch (IOException failure) {
      fault = failure.toString();
    }
    return Optional.of(
        "%n%.100s | %s | %.60s -> %.120s".formatted(call.line, call.header, call.body, fault));
  }
}
