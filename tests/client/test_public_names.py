import inspect
from pathlib import Path

from kamchatka.client import AsyncClient, Client
from tests.client.public_names import public_names, signature

HERE = Path(__file__).parent


def methods(flavour):
    found = inspect.getmembers(flavour, inspect.isfunction)
    return {name: signature(f) for name, f in found if name == "__init__" or name[0] != "_"}


def test_the_public_names_are_those_that_were_promised():
    """A line may be added or grow at its end, on purpose. See docs/compatibility.md."""
    assert public_names() == (HERE / "public_names.txt").read_text().splitlines()


def test_both_clients_have_the_same_methods():
    shared = methods(AsyncClient)
    del shared["run_bots"]
    assert methods(Client) == shared


def test_the_manual_names_every_method():
    manual = (HERE.parents[1] / "docs/client.md").read_text()
    assert [name for name in methods(AsyncClient) if f"`{name}(" not in manual] == ["__init__"]
