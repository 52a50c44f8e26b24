"""How Redis keys are named. Stored data depends on every line of this."""

from functools import lru_cache
from zlib import crc32

PREFIX = "kamchatka:"
TAGS = tuple(f"{PREFIX}{{b{number}}}:" for number in range(64))


@lru_cache(maxsize=16_384)
def tag_of(identifier: str) -> str:
    """The start of every key of that game or player. It keeps them in one cluster slot."""
    return TAGS[crc32(identifier.encode()) % len(TAGS)]


def key(kind: str, identifier: str) -> str:
    """Such as `kamchatka:{b17}:chat:7KQ2M9XW4T`."""
    return f"{tag_of(identifier)}{kind}:{identifier}"


def kind_of(name: str) -> str:
    return name.removeprefix(PREFIX).partition(":")[2].partition(":")[0]


# The version of everything stored but the log's entries, which carry their own.
FORMAT = 1
FORMAT_KEY = key("server", "format")
# There from the start of a restore to its end.
RESTORING_KEY = key("server", "restoring")
PUSH_KEY = key("server", "push-key")
# For the links of `kamchatka admin`: that of the server which started last.
PUBLIC_URL_KEY = key("server", "public-url")
LAST_BACKUP_KEY = key("server", "last-backup")
# Each tag has one.
OUTBOX = "outbox:results"
