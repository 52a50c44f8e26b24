"""The server's log. No secret goes into it, and nothing that could steer a terminal.

No call logs a token, a seed or a user's text on purpose. The message of an unforeseen exception
can hold anything, so every line is scrubbed all the same.
"""

import logging
import re
import sys
import traceback

from kamchatka.server.settings import StartError

# Bytes as Python writes them, and long runs of hex or base64: seeds, tokens and keys.
_SECRET = re.compile(r"""\bb'(?:[^'\\]|\\.)*'?|\bb"(?:[^"\\]|\\.)*"?|[A-Za-z0-9_-]{40,}""")
_MOST_CHARACTERS = 500


class ScrubbingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {_scrub(record.getMessage())}"]
        if record.exc_info and record.exc_info[1]:
            lines += _trace(record.exc_info[1])
        return "\n".join(lines)


def start_logging(level: str) -> None:
    number = logging.getLevelNamesMapping().get(level.strip().upper())
    if number is None:
        raise StartError(f"There is no log level {level!r}. Use debug, info, warning or error.")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(ScrubbingFormatter())
    # Libraries stay at warnings: below that they log URLs and commands.
    logging.basicConfig(level=max(number, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("kamchatka").setLevel(number)


def _trace(error: BaseException) -> list[str]:
    lines = [frame.rstrip() for frame in traceback.format_tb(error.__traceback__)]
    lines.append(f"{type(error).__name__}: {_scrub(str(error))}")
    causes = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
    for cause in filter(None, causes):
        lines += ["caused by", *_trace(cause)]
    return lines


def _scrub(text: str) -> str:
    kept = _SECRET.sub("[hidden]", text)[:_MOST_CHARACTERS]
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in kept)
