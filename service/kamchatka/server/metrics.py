"""What a server tells Prometheus. No label holds anything that a user chose."""

from prometheus_client import Counter, Gauge, Histogram

CALLS = Counter("kamchatka_calls", "Calls answered", ["rpc", "reason"])
CALL_SECONDS = Histogram(
    "kamchatka_call_seconds",
    "Time taken to answer a call, streams aside",
    ["rpc"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
STREAMS = Gauge("kamchatka_open_streams", "Streams that are open", ["rpc"])
RELAYED_REPLIES = Counter("kamchatka_relayed_replies", "Replies to gateways; equal ones count once")
STORE_UP = Gauge("kamchatka_store_up", "1 while Redis answers and accepts writes")
PUSHES = Counter("kamchatka_pushes", "Web Push messages", ["outcome"])
MOVES = Counter("kamchatka_moves", "Moves appended", ["actor"])
CONFLICTS = Counter("kamchatka_append_conflicts", "Appends that another move got ahead of")
BOT_FAULTS = Counter("kamchatka_bot_faults", "Moves that the server made for a bot", ["kind"])
ARCHIVED = Counter("kamchatka_archived_games", "Finished games that were put away")
CACHED_GAMES = Gauge("kamchatka_cached_games", "Games held in memory")
