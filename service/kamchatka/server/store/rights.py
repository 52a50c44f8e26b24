"""Whether the Redis user may do all that a server does. Nothing rolls a refused script back."""

from redis.exceptions import NoPermissionError, ResponseError

from kamchatka.server.settings import StartError
from kamchatka.server.store.database import Database, Script
from kamchatka.server.store.keys import FORMAT_KEY, PREFIX
from kamchatka.server.store.wakeups import game_channel

# Each with as many arguments as Redis needs to look at it. `k` is a key, and `c` a channel.
_COMMANDS = (
    *("GET k", "SET k 1", "GETDEL k", "DEL k", "EXISTS k", "EXPIRE k 1", "TIME", "PING"),
    *("HGET k f", "HMGET k f", "HGETALL k", "HEXISTS k f", "HSET k f 1", "HDEL k f"),
    *("HKEYS k", "HLEN k", "HINCRBY k f 1", "SMEMBERS k", "SCARD k"),
    *("LRANGE k 0 1", "LPUSH k 1", "RPUSH k 1", "LREM k 0 1", "LTRIM k 0 1"),
    *("SADD k m", "SREM k m", "SMISMEMBER k m"),
    *("ZADD k 1 m", "ZREM k m", "ZCARD k", "ZSCORE k m", "ZRANGE k 0 1", "ZREVRANGEBYSCORE k 1 0"),
    *("ZCOUNT k 0 1", "ZREMRANGEBYLEX k - +", "ZINTER 1 k"),
    *("XADD k * f 1", "XLEN k", "XRANGE k - +", "XREVRANGE k + -"),
    *("PUBLISH c m", "SUBSCRIBE c", "UNSUBSCRIBE c"),
)
_FORBIDDEN = Script("""#!lua flags=no-writes
local forbidden, stands_for = {}, {k = KEYS[1], c = ARGV[1]}
for at = 2, #ARGV do
  local words = {}
  for word in string.gmatch(ARGV[at], '%S+') do words[#words + 1] = stands_for[word] or word end
  local known, allowed = pcall(redis.acl_check_cmd, unpack(words))
  if known and not allowed then forbidden[#forbidden + 1] = words[1] end
end
return forbidden
""")


async def check_rights(database: Database) -> None:
    """A missing right is a StartError."""
    try:
        reply = await database.run(_FORBIDDEN, [FORMAT_KEY], [game_channel("probe"), *_COMMANDS])
    except NoPermissionError as error:
        if "key" in str(error).rpartition("permissions")[2]:
            raise _lacking("use Kamchatka's keys", f"~{PREFIX}*") from error
        raise _lacking("run scripts", "+eval +evalsha") from error
    except ResponseError as error:
        raise StartError(f"This Redis does not run scripts: {str(error).rstrip('.')}.") from error
    forbidden = [name.decode() for name in reply]
    # Of the pub/sub commands, only these name a channel.
    if forbidden == ["PUBLISH", "SUBSCRIBE"]:
        raise _lacking("use pub/sub channels", f"&{PREFIX}* +publish +subscribe")
    if forbidden:
        commands = " ".join(f"+{name.lower()}" for name in forbidden)
        raise _lacking(f"run {', '.join(forbidden)}", commands)


def _lacking(action: str, rules: str) -> StartError:
    return StartError(f"The Redis user may not {action}. Allow it with: ACL SETUSER NAME {rules}")
