-- Replaces a game's log with its blocks, unless the log has moved on since they were made.
local log, requests = unpack(KEYS)
local version, head_id, request_seconds = unpack(ARGV, 1, 3)

local found_version, found_id = head_of(log)
if found_version ~= version or found_id ~= head_id then return 0 end
-- Nothing rolls a script back, so nothing may refuse the writes that follow the DEL. A Redis that
-- is out of memory lets a script go on once it has written.
if not redis.acl_check_cmd('HSET', log, 'id', head_id) then
  return redis.error_reply('NOPERM The Redis user may not run HSET')
end

redis.call('DEL', log)
redis.call('HSET', log, 'version', version, 'id', head_id)
for at = 4, #ARGV do redis.call('HSET', log, at - 4, ARGV[at]) end
redis.call('EXPIRE', requests, request_seconds)
return 1
