"""Which header of a request holds the player's token."""

from kamchatka.gateway.asgi import Scope, header

# For callers behind a proxy that keeps Authorization for its own password.
TOKEN_HEADER = b"x-kamchatka-token"
_PASSWORD_SCHEMES = ("basic", "digest", "negotiate", "ntlm")


def authorization(scope: Scope) -> str:
    """What the server is sent as `authorization`. Empty for a spectator."""
    if any(name == TOKEN_HEADER for name, _ in scope["headers"]):
        token = header(scope, TOKEN_HEADER)
        return token and f"Bearer {token}"
    given = header(scope, b"authorization")
    return "" if given.partition(" ")[0].lower() in _PASSWORD_SCHEMES else given
