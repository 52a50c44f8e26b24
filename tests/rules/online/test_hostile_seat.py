"""Whatever one player does or stops doing, the others reach a finished game."""

import pytest

from kamchatka.gamefile import verify
from kamchatka.rules import State, side_moves
from kamchatka.rules.table import host_commands, lobby, offers, timer
from tests.rules.online.hostile_seat import CASES, FIRST_EDITION_TABLES, TABLES, Evening, Stalled
from tests.rules.table import FIRST_EDITION

IDS = [f"{villain.__name__}-{hostile}" for villain, hostile in CASES]


def evenings(case, tables, seed=0, **options):
    for option, setup in tables:
        yield Evening(*case, option, setup, seed, **options).play()


@pytest.mark.parametrize("number", range(len(CASES)), ids=IDS)
def test_the_others_always_finish(number):
    """Each table meets one or two of the cases. The long test has them all."""
    for game in evenings(CASES[number], TABLES[number % 11 :: 11]):
        assert verify(game.moves).winners == game.winners


@pytest.mark.long
@pytest.mark.parametrize("seed", (1, 2))
@pytest.mark.parametrize("case", CASES, ids=IDS)
def test_the_others_always_finish_at_every_table(case, seed):
    assert all(game.winners for game in evenings(case, TABLES, seed))


@pytest.mark.parametrize(
    ("case", "target", "name", "planted"),
    [
        ("silent-orange", lobby, "may_start", lambda state: set()),
        ("pauser-orange", timer, "PAUSE_MS", 10**12),
        ("pauser-orange", host_commands, "may_resume", lambda state: set()),
        ("flooder-blue", side_moves, "MOST_IN_TURN", 10**6),
        ("fidget-blue", State, "waits_for_stand_in", lambda state, seat: False),
    ],
)
def test_a_planted_stall_is_caught(monkeypatch, case, target, name, planted):
    monkeypatch.setattr(target, name, planted)
    if hasattr(offers, name):
        monkeypatch.setattr(offers, name, planted)
    with pytest.raises(Stalled):
        list(evenings(CASES[IDS.index(case)], TABLES))


def test_edition_1_can_be_stalled():
    with pytest.raises(Stalled):
        list(
            evenings(CASES[IDS.index("silent-orange")], FIRST_EDITION_TABLES, edition=FIRST_EDITION)
        )
