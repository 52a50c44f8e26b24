"""From a bot's name to the bot."""

import sys
from importlib import import_module
from pathlib import Path
from random import Random

from kamchatka.bots.bot import Bot
from kamchatka.rules import BOT_LEVELS

# Named and not imported, so that whoever only subclasses Bot does not load numpy.
_BUILT_IN = {level: f"kamchatka.bots.{level}:{level.title()}Bot" for level in BOT_LEVELS}


class BotNotLoaded(ValueError):
    """The message says what is wrong with the name, or with the code that it names."""


def make_bot(name: str, seed: int | str | None = None) -> Bot:
    """A built-in level, or a user's `module:Class`.

    The second kind runs the module's code, so a name from the network must never get here.
    """
    name = name.strip()
    module, _, attribute = _BUILT_IN.get(name.lower(), name).rpartition(":")
    if not module or not attribute:
        levels = ", ".join(BOT_LEVELS)
        raise BotNotLoaded(f"There is no bot {name!r}. Give one of {levels}, or module:Class.")
    if name.lower() not in _BUILT_IN:
        module = _put_on_path(module)
    try:
        kind = getattr(import_module(module), attribute, None)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise BotNotLoaded(f"Could not import {module!r}: {cause}") from error
    if kind is None:
        raise BotNotLoaded(f"The module {module!r} has no class {attribute!r}.")
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise BotNotLoaded(f"{name!r} is not a subclass of kamchatka.bots.Bot.")
    try:
        bot = kind()
    except Exception as error:
        raise BotNotLoaded(f"Could not make {attribute}(): {error!r}") from error
    bot.random = Random(seed)
    return bot


def _put_on_path(module: str) -> str:
    """A console script does not look in the current folder, and people also type `my/bot.py`."""
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = Path(module).resolve().parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    return module
