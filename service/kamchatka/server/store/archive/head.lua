-- The version and the id of a log's last entry, and whether the log is archived. For a game that
-- does not exist they are '0' and ''. Every script that changes a log begins with this.
local function head_of(log)
  local last = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', 1)
  if last.err then
    local head = redis.call('HMGET', log, 'version', 'id')
    if not (head[1] and head[2]) then error(last) end
    return head[1], head[2], true
  end
  if not last[1] then return '0', '' end
  return string.match(last[1][1], '^(%d+)%-0$'), last[1][2][2]
end

