from pathlib import Path

import pytest

from kamchatka.gamefile import read_game
from kamchatka.rules import Refusal

DATA = (Path(__file__).parents[1] / "formats/1/export.json").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("padding", ["\x1a", "\0" * 512], ids=["Ctrl-Z", "zeros"])
def test_padding_at_the_end_of_a_file_makes_no_difference(encoding, padding):
    assert read_game((DATA.decode() + padding).encode(encoding)) == read_game(DATA)


def test_a_file_of_nothing_but_padding_is_empty():
    with pytest.raises(Refusal, match="empty"):
        read_game(b"\xef\xbb\xbf\r\n\x1a")
