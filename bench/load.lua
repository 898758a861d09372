-- For wrk: sends the requests of a file in turn, checks every reply, and prints a line of JSON.
--
-- Arguments: REQUESTS STATUS [CACHE REPLY]
--   REQUESTS  a file with a path on each line, then for a POST a tab and the body
--   CACHE     "hit" if every reply must come from the cache, "miss" if none may
--   REPLY     a file that every reply must equal

local threads, requests, turn = {}, {}, 0
local wanted_status, wanted_cache, wanted_reply
wrong = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  wanted_status, wanted_cache = tonumber(args[2]), args[3]
  wanted_reply = args[4] and assert(io.open(args[4], "rb")):read("*a")
  if wanted_cache == "miss" then wrk.headers["Cache-Control"] = "no-cache" end
  for line in io.lines(args[1]) do
    local path, body = line:match("^([^\t]*)\t(.*)$")
    if body then wrk.headers["Content-Type"] = "application/json" end
    table.insert(requests, wrk.format(body and "POST" or "GET", path or line, nil, body))
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function response(status, headers, body)
  local right = status == wanted_status
  if wanted_reply then
    local cache = headers["Cache-Status"] or headers["cache-status"] or ""
    right = right and body == wanted_reply and (cache:find("; ?hit") ~= nil) == (wanted_cache == "hit")
  end
  if not right then wrong = wrong + 1 end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.timeout
  for _, thread in ipairs(threads) do failed = failed + thread:get("wrong") end
  print(string.format('{"requests":%d,"failed":%d,"seconds":%f,"medianMillis":%f,"p99Millis":%f}',
    summary.requests, failed, summary.duration / 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
