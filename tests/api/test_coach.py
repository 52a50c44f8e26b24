import pytest

ME, OPEN = {"kind": "SEAT_KIND_PLAYER"}, {"kind": "SEAT_KIND_OPEN"}
BOT = {"kind": "SEAT_KIND_BOT", "bot": "easy"}
# Seat 1 is to play. Its army on Alaska faces a far larger one on the Northwest Territory.
POSITION = {"owners": [1, 2, 3] * 14, "troops": [14, 30, 20] + [2] * 39, "turn_seat": 1}
PLACE = {"place": {"troops": {"alaska": 4}}}
FOLLY = {"attack": {"source": "alaska", "target": "northwest_territory", "blitz": True}}
END = {"end_turn": {}}


def started(host, *seats, **more):
    game = host.CreateGame(seats=seats, position=POSITION, **more)["game"]
    return {"game_id": host.StartGame(game_id=game["id"])["game"]["id"]}


def play(player, game, *commands, seat=1):
    for command in commands:
        answer = player.Play(**game, seat=seat, command=command)
    return answer["game"]


@pytest.fixture
def ann(caller):
    return caller("Ann")


@pytest.fixture
def finished(ann):
    """Seat 1 has played a quiet turn and part of a second, and seat 2 one turn."""
    game = started(ann, ME, ME, ME)
    play(ann, game, PLACE, END)
    play(ann, game, {"resign": {}}, seat=3)
    play(ann, game, {"place": {"troops": {"northwest_territory": 4}}}, END, seat=2)
    play(ann, game, PLACE, {"resign": {}})
    return game


def test_anyone_gets_a_seats_review_a_few_turns_at_a_time_or_whole(finished, caller):
    stranger = caller()
    first = stranger.GetReview(**finished, seat=1, most_turns=1)
    whole = stranger.GetReview(**finished, seat=1)
    assert (first["turn_count"], first["turns"]) == (2, whole["turns"][:1])
    assert [(t["start_version"], t["version"]) for t in whole["turns"]] == [(2, 4), (7, 8)]
    for turn in whole["turns"]:
        change = turn["chance_after"] - turn["chance_before"]
        assert turn["luck"] + turn["skill"] == pytest.approx(change)
        assert turn["better"]
        assert bool(turn["reasons"]) == (turn["verdict"] != "VERDICT_GOOD")
    assert stranger.GetReview(**finished, seat=3)["turns"] == []


def test_a_review_needs_an_end_and_a_seat(finished, ann):
    live = started(ann, ME, ME, ME)
    assert ann.refusal("GetReview", **live, seat=1).reason == "GAME_NOT_FINISHED"
    assert ann.refusal("TryTurn", **live, start_version=2).reason == "GAME_NOT_FINISHED"
    assert ann.refusal("GradeTurn", **live, start_version=2).reason == "GAME_NOT_FINISHED"
    assert ann.refusal("GetReview", **finished).reason == "SEAT_REQUIRED"
    assert ann.refusal("GetReview", **finished, seat=4).reason == "UNKNOWN_SEAT"
    assert ann.refusal("GetReview", **finished, seat=-1).reason == "UNKNOWN_SEAT"
    refused = ann.refusal("GetReview", **finished, seat=1, most_turns=-1)
    assert refused.metadata["field"] == "most_turns"


def test_a_turn_is_played_again_and_graded_and_the_game_stays_as_it_was(finished, ann):
    before, turn = ann.GetGame(**finished), {**finished, "start_version": 2, "seed": "a"}
    start = ann.TryTurn(**turn)
    assert (start["game"]["legal"]["place"]["troops"], "move" in start) == (4, False)
    fought = ann.TryTurn(**turn, commands=[PLACE, FOLLY])
    assert not fought["over"]
    assert fought == ann.TryTurn(**turn, commands=[PLACE, FOLLY])
    assert fought["move"] != ann.TryTurn(**turn | {"seed": "b"}, commands=[PLACE, FOLLY])["move"]
    assert ann.TryTurn(**turn, commands=[PLACE, FOLLY, END])["over"]
    graded = ann.GradeTurn(**turn, commands=[PLACE, FOLLY, END])["turn"]
    assert graded["verdict"] in ("VERDICT_MISTAKE", "VERDICT_BLUNDER")
    assert graded["reasons"][0]["code"] == "REASON_CODE_POOR_ODDS"
    assert graded["better"] == ann.GetReview(**finished, seat=1)["turns"][0]["better"]
    assert ann.GetGame(**finished) == before


def test_an_attempt_keeps_to_its_turn_and_to_the_rules(finished, ann):
    def refused(call="TryTurn", **fields):
        refusal = ann.refusal(call, **finished, **{"start_version": 2} | fields)
        return refusal.reason, refusal.metadata.get("field")

    assert refused(commands=[FOLLY]) == ("TROOPS_TO_PLACE", "commands[0]")
    assert refused(commands=[PLACE, END, PLACE]) == ("INVALID_FIELD", "commands[2]")
    assert refused(commands=[{"resign": {}}]) == ("INVALID_FIELD", "commands[0]")
    assert refused("GradeTurn", commands=[PLACE]) == ("INVALID_FIELD", "commands")
    assert refused(seed="s" * 65) == ("TOO_LARGE", "seed")
    assert {refused(start_version=version)[0] for version in (1, 3, 9)} == {"NO_TURN_THERE"}
    assert refused(start_version=10)[0] == "VERSION_AHEAD"


def test_an_attempt_under_fog_shows_only_what_the_seat_saw(ann):
    game = started(ann, ME, ME, ME, rules={"fog": True})
    seen = ann.GetGame(**game, seat=1)["game"]["owners"]
    play(ann, game, {"resign": {}}, seat=2)
    play(ann, game, {"resign": {}}, seat=3)
    assert -1 in seen
    assert ann.TryTurn(**game, start_version=2)["game"]["owners"] == seen


def test_the_first_hint_against_bots_marks_the_seat_for_good(ann):
    game = started(ann, ME, BOT, BOT)
    hint = ann.TakeHint(**game)
    assert hint == ann.TakeHint(**game)
    placed = {s["target"]: s["troops"] for s in hint["steps"] if s["kind"] == "STEP_KIND_PLACE"}
    # The mark does not make a move stale that was chosen before it.
    played = ann.Play(**game, command={"place": {"troops": placed}}, expected_version=2)["game"]
    assert (hint["version"], played["phase"]) == (3, "PHASE_ATTACK")
    play(ann, game, {"resign": {}})
    assert [seat["helped"] for seat in ann.GetGame(**game)["game"]["seats"]] == [True, False, False]


def test_no_hint_is_given_with_another_person_at_the_table(ann, caller):
    bo = caller("Bo")
    game = {"game_id": ann.CreateGame(seats=[ME, OPEN, BOT], position=POSITION)["game"]["id"]}
    bo.JoinGame(**game)
    ann.StartGame(**game)
    assert ann.refusal("TakeHint", **game).reason == "NOT_BOTS_ALONE"
    assert ann.refusal("TakeHint", **started(ann, ME, ME, BOT)).reason == "NOT_BOTS_ALONE"
    assert bo.refusal("TakeHint", **started(ann, ME, BOT, BOT)).reason == "NOT_IN_GAME"
    assert caller().refusal("TakeHint", **game).reason == "TOKEN_REQUIRED"
    assert ann.GetGame(**game)["game"]["version"] == 3
