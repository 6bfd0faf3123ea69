-- For wrk: wrk -s load.lua URL -- hint|daily|press GAMES SEED CONNECTIONS PAUSE_MS
local kind, games, unopened, pause
local json = { ["Content-Type"] = "application/json" }
local board = '{"board": [[1,1,0,0,1],[1,0,1,1,0],[0,0,0,1,1],[1,0,0,0,1],[1,1,1,1,0]]}'

function init(args)
  kind, games = args[1], tonumber(args[2])
  math.randomseed(tonumber(args[3]))
  unopened, pause = tonumber(args[4]), tonumber(args[5])
end

-- Each connection waits before its first request, so that all are open when the load begins.
function delay()
  unopened = unopened - 1
  return unopened >= 0 and pause or 0
end

function request()
  if kind == "hint" then
    return wrk.format("POST", "/v1/hint", json, board)
  elseif kind == "daily" then
    return wrk.format("GET", "/v1/daily?level=medium")
  end
  -- Only the top row is pressed, which cannot solve the stored puzzle.
  local path = string.format("/v1/games/%032x/press", math.random(0, games - 1))
  return wrk.format("POST", path, json, string.format('{"row": 0, "col": %d}', math.random(0, 4)))
end

function done(summary, latency)
  local e = summary.errors
  print(string.format("%d %d %d %d %d", summary.requests, summary.duration,
    latency:percentile(50), latency:percentile(99),
    e.connect + e.read + e.write + e.status + e.timeout))
end
