import pytest

from tests.stack.rest import ME, Caller, refusal


@pytest.fixture
def caller(stack):
    with Caller(stack.url) as caller:
        yield caller


@pytest.mark.parametrize(("troops", "chance"), [(10, 0.5676), (1000, 0.9989), (10_000, 1)])
def test_anyone_may_ask_for_odds(caller, troops, chance):
    odds = caller.ok("GET", "/v1/odds", params={"attackers": troops, "defenders": troops})
    assert round(odds["win_chance"], 4) == chance


def test_odds_beyond_the_limit_are_refused_with_the_limit(caller):
    reply = caller.get("/v1/odds", params={"attackers": 5, "defenders": 10_001})
    assert refusal(reply) == (400, "INVALID_FIELD")
    assert "10000" in reply.json()["detail"]


@pytest.mark.parametrize(("troops", "chance"), [(10, 0.5676), (100, 0.8244)])
def test_anyone_may_ask_for_the_odds_of_a_route(caller, troops, chance):
    steps = [{"defenders": troops}, {"defenders": 2, "defense_dice": 1}]
    reply = caller.ok("POST", "/v1/odds/route", {"attackers": troops, "steps": steps})
    first, second = (step["win_chance"] for step in reply["steps"])
    assert second < round(first, 4) == chance


def test_a_spectator_gets_the_analysis_of_a_finished_game_and_the_same_again(stack, caller):
    game = caller.sign_up().finished_game()
    with Caller(stack.url) as spectator:
        first, again = (spectator.ok("GET", f"/v1/games/{game['id']}/analysis") for _ in range(2))
    assert first == again
    assert first["turns"][-1]["version"] == game["version"]
    assert first["turns"][-1]["win_chances"] == [0, 0, 1]
    assert [luck["seat"] for luck in first["luck"]] == [1, 2, 3]


def test_a_game_in_play_is_not_analysed_since_that_would_hint_at_its_secrets(caller):
    game = caller.sign_up().start(ME, ME, ME)
    assert refusal(caller.get(f"/v1/games/{game['id']}/analysis")) == (409, "GAME_NOT_FINISHED")
