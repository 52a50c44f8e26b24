-- Appends moves to a game, and all that hangs on them. Nothing rolls a script back, so every
-- check comes before the first write.
local log, requests, listing, due_clock, due_bots, due_notices, due_archive, outbox = unpack(KEYS)
local game, channel, version, head_id, request, summary, clock_time, bots_time = unpack(ARGV, 1, 8)
local entry_count, notice_count = tonumber(ARGV[9]), tonumber(ARGV[10])
local archive_time, request_seconds, result, result_time = unpack(ARGV, 11, 14)

if request ~= '' then
  local first = redis.call('HGET', requests, request)
  if first then return tonumber(first) end
end

-- The number alone will not do: after a failover another move may bear it.
local found_version, found_id, archived = head_of(log)
if found_version ~= version or found_id ~= head_id then return -1 end

local at = 15
for _ = 1, entry_count do
  version = version + 1
  local id, crc, entry = ARGV[at], ARGV[at + 1], ARGV[at + 2]
  if archived then
    local tail = (redis.call('HGET', log, 'tail') or '') .. id .. struct.pack('>I4I4', crc, #entry)
    redis.call('HSET', log, 'tail', tail .. entry, 'version', version, 'id', id)
  else
    redis.call('XADD', log, version .. '-0', 'id', id, 'crc', crc, 'entry', entry)
  end
  at = at + 3
end
if request ~= '' then redis.call('HSET', requests, request, version) end
if archived then redis.call('EXPIRE', requests, request_seconds) end
if summary ~= '' then redis.call('SET', listing, summary) end
if result ~= '' then redis.call('ZADD', outbox, result_time, result) end

local function schedule(due, time)
  if time == '0' then redis.call('ZREM', due, game) else redis.call('ZADD', due, time, game) end
end
schedule(due_clock, clock_time)
schedule(due_bots, bots_time)
if archive_time ~= '0' then schedule(due_archive, archive_time) end
for _ = 1, notice_count do
  redis.call('ZADD', due_notices, ARGV[at], ARGV[at + 1])
  at = at + 2
end

-- The move is made by now. A wake-up that is refused only delays the watchers.
redis.pcall('PUBLISH', channel, version)
for player = at, #ARGV do redis.pcall('PUBLISH', ARGV[player], game) end
return 0
