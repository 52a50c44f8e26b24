-- Writes the heartbeat and tells the service's time, which is Redis's plus a lead. A step back of
-- Redis's clock goes into the lead, so the service's time never turns back.
local heartbeat, lead_key, outages = unpack(KEYS)
local at_least, outage_ms, outages_kept, slew = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3], ARGV[4]

local time = redis.call('TIME')
local clock = time[1] * 1000 + math.floor(time[2] / 1000)
local last_clock = tonumber(redis.call('SET', heartbeat, clock, 'GET') or clock)
local old_lead = tonumber(redis.call('GET', lead_key) or 0)
local last = last_clock + old_lead
-- Release 1 keeps no lead, and may have left an outage that ends in the future.
local times = redis.call('LRANGE', outages, 0, -1)
for _, edge in ipairs(times) do last = math.max(last, tonumber(edge)) end

-- Across a step or an outage Redis's clock does not say how much time the players had.
local passed = clock - last_clock
if passed < 0 or passed > outage_ms then passed = 0 end
local now = math.max(clock, at_least, last + passed - math.floor(passed * slew))
local lead = now - clock
if lead ~= old_lead then redis.call('SET', lead_key, lead) end

local first_to_know = now - last > outage_ms
if first_to_know then
  redis.call('RPUSH', outages, last, now)
  redis.call('LTRIM', outages, -2 * outages_kept, -1)
  times = redis.call('LRANGE', outages, 0, -1)
end
return {now, lead, lead - old_lead, first_to_know and 1 or 0, times}
