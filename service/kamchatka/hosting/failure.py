"""How a command says that it cannot go on."""


class Failure(Exception):
    """Shown as one line, with exit status 1 and no traceback. Name the cause and the cure."""
