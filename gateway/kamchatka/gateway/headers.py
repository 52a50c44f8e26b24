"""The headers that every answer gets: those that confine a page, and CORS."""

from kamchatka.gateway import local_https
from kamchatka.gateway.pages import HASHED_FOLDER
from kamchatka.gateway.settings import LocalHttps
from kamchatka.gateway.transport.asgi import ROUTE_NAME, Scope, header

Headers = list[tuple[bytes, bytes]]

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "font-src 'self'",
    "media-src 'self'",
    "worker-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    # Last, so that origins can be added to it.
    "connect-src 'self'",
)
_OWN_ORIGIN_ONLY = "; ".join(_POLICY)
_SECURITY: Headers = [
    (b"x-content-type-options", b"nosniff"),
    # A page's address holds the game's id, which is its invitation.
    (b"referrer-policy", b"no-referrer"),
    (b"permissions-policy", b"camera=(), microphone=(), geolocation=()"),
]
# The app's scripts, styles and fonts obey the policy of the page that loads them. Their own only
# holds if one is opened as a page, so it can be short and allow nothing.
_ASSET_SECURITY: Headers = [(b"content-security-policy", b"default-src 'none'"), *_SECURITY[:2]]
NO_STORE = (b"cache-control", b"no-store")

_PREFLIGHT: Headers = [
    (b"access-control-allow-methods", b"GET, POST, PUT, PATCH, DELETE"),
    (
        b"access-control-allow-headers",
        b"Authorization, Content-Type, Last-Event-ID, X-Kamchatka-Token",
    ),
    (b"access-control-max-age", b"7200"),
]


def security(scope: Scope, local: LocalHttps | None) -> Headers:
    if scope["path"].startswith(f"/{HASHED_FOLDER}"):
        return _ASSET_SECURITY
    policy = _OWN_ORIGIN_ONLY
    # The app learns that a device trusts the root by calling this gateway's HTTPS origins.
    if local and scope.get(ROUTE_NAME) == "page" and scope["scheme"] == "http":
        # A policy cannot name an IPv6 address.
        origins = ("https:" if "[" in one else one for one in local_https.origins(local))
        policy = " ".join([policy, *origins])
    return [(b"content-security-policy", policy.encode()), *_SECURITY]


def cors(scope: Scope, origins: tuple[str, ...]) -> Headers:
    """Tokens travel in a header and never in a cookie, so no origin needs credentials."""
    if not origins:
        return []
    headers = [(b"vary", b"Origin")]
    allowed = "*" if "*" in origins else header(scope, b"origin")
    if allowed in origins:
        headers += [
            (b"access-control-allow-origin", allowed.encode()),
            (
                b"access-control-expose-headers",
                b"Retry-After, Content-Disposition, X-Kamchatka-Poll",
            ),
            *(_PREFLIGHT if scope["method"] == "OPTIONS" else ()),
        ]
    return headers
