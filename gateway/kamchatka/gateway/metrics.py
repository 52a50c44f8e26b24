"""What the gateway tells Prometheus. Labels name routes, never games or players."""

from prometheus_client import Gauge, Histogram

ANSWER_SECONDS = Histogram(
    "kamchatka_gateway_request_seconds",
    "From a request's arrival to the head of its answer.",
    ["route", "status"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
RELAY_OPEN = Gauge("kamchatka_gateway_relay_open", "1 while the relay to the server is open.")
OPEN_STREAMS = Gauge("kamchatka_gateway_open_streams", "Event streams that are open.")
