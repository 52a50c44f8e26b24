-- Writes a game's log anew, unless it has moved on. Redis keeps the bytes of an entry that is
-- deleted alone, so the whole key goes. Every entry gets a new id, by which caches notice.
local log, listing = unpack(KEYS)
local channel, game, head_id, was_archived, id_start, summary, count = unpack(ARGV, 1, 7)

local version, found_id, archived = head_of(log)
if found_id ~= head_id or (archived and '1' or '0') ~= was_archived then return 0 end
-- Nothing rolls a script back, so nothing may refuse the writes that follow the DEL.
if not (redis.acl_check_cmd('HSET', log, 'id', '') and redis.acl_check_cmd('XADD', log, '*', 'id', '')) then
  return redis.error_reply('NOPERM The Redis user may not run HSET or XADD')
end

local function id_of(number) return id_start .. struct.pack('>I4', number) end
local last = 7 + count
if archived then
  -- The arguments are all its blocks.
  redis.call('DEL', log)
  redis.call('HSET', log, 'version', version, 'id', id_of(version))
  for at = 8, last do redis.call('HSET', log, at - 8, ARGV[at]) end
else
  -- The arguments are the entries that change, each as its version, its CRC and its bytes.
  local entries = redis.call('XRANGE', log, '-', '+')
  for at = 8, last, 3 do
    local fields = entries[tonumber(ARGV[at])][2]
    fields[4], fields[6] = ARGV[at + 1], ARGV[at + 2]
  end
  redis.call('DEL', log)
  for number, entry in ipairs(entries) do
    redis.call('XADD', log, entry[1], 'id', id_of(number), 'crc', entry[2][4], 'entry', entry[2][6])
  end
end
if summary ~= '' then redis.call('SET', listing, summary) end

redis.pcall('PUBLISH', channel, '')
for player = last + 1, #ARGV do redis.pcall('PUBLISH', ARGV[player], game) end
return 1
