import inspect
from pathlib import Path

import pytest

from kamchatka.client import AsyncClient, Client
from tests.client.public_names import public_names, signature

HERE = Path(__file__).parent


def methods(flavour):
    found = inspect.getmembers(flavour, inspect.isfunction)
    return {name: signature(f) for name, f in found if name == "__init__" or name[0] != "_"}


def broken(promised, today):
    """The promised lines that are gone, or have changed other than by growing at their end."""

    def keeps(line, promise):
        if promise.endswith("()") and line.startswith(promise[:-2] + ": "):
            return True
        if promise.endswith(")") and line.startswith(promise[:-1] + ", "):
            added = line[len(promise) + 1 : -1].split(", ")
            return all("=" in argument or argument == "*" for argument in added)
        return line == promise or line.startswith(promise + " ")

    return [promise for promise in promised if not any(keeps(line, promise) for line in today)]


@pytest.mark.parametrize("file", sorted(path.name for path in HERE.glob("public_names*.txt")))
def test_every_promised_name_is_kept(file):
    assert broken((HERE / file).read_text().splitlines(), public_names()) == []


def test_a_promise_may_only_gain_fields_at_its_end_and_arguments_with_defaults():
    promised = ["a.Seat: name color", "a.play(game)"]
    assert broken(promised, ["a.Seat: name color team", "a.play(game, *, seat=0)"]) == []
    assert broken(promised, ["a.Seat: team name color", "a.play(game, seat)"]) == promised


def test_both_clients_have_the_same_methods():
    shared = methods(AsyncClient)
    del shared["run_bots"]
    assert methods(Client) == shared


def test_the_manual_names_every_method():
    manual = (HERE.parents[1] / "docs/client.md").read_text()
    assert [name for name in methods(AsyncClient) if f"`{name}(" not in manual] == ["__init__"]
