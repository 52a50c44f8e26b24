"""From a bot's name to the bot."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType

from kamchatka.bots.bot import Bot
from kamchatka.bots.homes import move_to
from kamchatka.rules import BOT_LEVELS, Command, View

# Named and not imported, so that whoever only subclasses Bot does not load numpy.
_BUILT_IN = {level: f"kamchatka.bots.{level}:{level.title()}Bot" for level in BOT_LEVELS}


class BotNotLoaded(ValueError):
    """The message says what is wrong with the name, or with the code that it names."""


class NoSuchBot(BotNotLoaded):
    """The name is at fault, and not the code."""


def make_bot(name: str, seed: int | str | None = None) -> Bot:
    """A built-in level, or a user's `module:Class` or `file.py:Class`.

    The last two run the module's code, so a name from the network must never get here.
    """
    name = name.strip()
    module, _, attribute = _BUILT_IN.get(name.lower(), name).rpartition(":")
    if not module or not attribute:
        levels = ", ".join(BOT_LEVELS)
        raise NoSuchBot(f"There is no bot {name!r}. Give one of {levels}, or module:Class.")
    home = None if name.lower() in _BUILT_IN else _home_of(module)
    if home:
        move_to(home)
    kind = getattr(_imported(module), attribute, None)
    if kind is None:
        raise NoSuchBot(f"The module {module!r} has no class {attribute!r}.")
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise NoSuchBot(f"{name!r} is not a subclass of kamchatka.bots.Bot.")
    try:
        bot = kind()
    except Exception as error:
        raise BotNotLoaded(f"Could not make {attribute}(): {error!r}") from error
    bot.random = Random(seed)
    if home:
        vars(bot)["act"] = partial(_act_at_home, home, bot.act)
    return bot


def _home_of(module: str) -> Path:
    """A console script does not look in the current folder, and people also type `my/bot.py`."""
    if not module.endswith(".py"):
        return Path.cwd()
    if not (file := _file(module)).is_file():
        raise NoSuchBot(f"Could not import {module!r}: there is no such file.")
    return file.parent


def _file(module: str) -> Path:
    return Path(module).expanduser().resolve()


def _act_at_home(home: Path, act: Callable[[View], Command], view: View) -> Command:
    move_to(home)
    return act(view)


def _imported(module: str) -> ModuleType:
    try:
        return _from_file(_file(module)) if module.endswith(".py") else import_module(module)
    except (Exception, SystemExit) as error:
        absent = isinstance(error, ModuleNotFoundError) and error.name
        kind = NoSuchBot if absent and f"{module}.".startswith(f"{absent}.") else BotNotLoaded
        raise kind(f"Could not import {module!r}: {type(error).__name__}: {error}") from error


def _from_file(file: Path) -> ModuleType:
    """Under its own name, by which its neighbours import it, unless another module has that."""
    name = file.stem.replace(".", "_")
    while name in sys.modules:
        if getattr(sys.modules[name], "__file__", None) == str(file):
            return sys.modules[name]
        name += "_"
    spec = spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module
