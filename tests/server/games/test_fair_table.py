"""What the server adds to the rules, so that nobody is held up, committed unasked or robbed."""

import pytest

from kamchatka.referee.guard import compulsory_move
from kamchatka.rules import Defense
from kamchatka.rules.commands import SetDefense, VoteAway
from kamchatka.rules.edition import EDITIONS
from kamchatka.rules.table_commands import LinkRematch, Pause
from tests.server.games.records import DAY, Record, Store
from tests.server.games.tables import EASY, ME, OPEN, RESIGN, front_line, game_when
from tests.server.rpcs import first_with, open_table, refused


def ids(caller, **filters):
    return [game.id for game in caller.ListGames(**filters).games]


def change(caller, game_id, **command):
    return caller.ChangeTable(game_id=game_id, command=command).game


def watching(caller, game_id):
    """The open stream, once the server counts it."""
    stream = caller.WatchGame(game_id=game_id)
    next(stream)
    return stream


def test_a_seat_that_floods_is_refused_and_the_game_goes_on(ada, ben, cleo):
    game_id = front_line(ada, ben, cleo)
    for order in ["DEFENSE_ASK", "DEFENSE_ONE_DIE"] * 50:
        ben.Play(game_id=game_id, command={"set_defense": {"defense": order}})
    with refused("LIMIT_REACHED", name="side_moves_per_turn"):
        ben.Play(game_id=game_id, command={"set_defense": {"defense": "DEFENSE_ASK"}})
    assert ada.Play(game_id=game_id, command={"end_turn": {}}).game.turn_seat == 2


def test_any_player_resumes_a_pause_of_ten_minutes(stack, ada, ben):
    record = Record(ada.id, ben.id, seconds_ago=601).start().change(Pause())
    game_id = record.store(stack.redis.url)
    assert not change(ben, game_id, resume={}).paused
    with refused("PAUSE_OVERRULED"):
        change(ada, game_id, pause={})


def test_one_vote_that_has_stood_for_a_day_carries_with_nobody_connected(stack, ada, ben, cleo):
    record = Record(ada.id, ben.id, cleo.id, seconds_ago=DAY + 700).start()
    idle = record.state.turn_seat
    record.time += 600_000
    game_id = record.play(idle % 3 + 1, VoteAway(idle)).store(stack.redis.url)
    assert game_when(ada, game_id, lambda game: game.turn_seat != idle).seats[idle - 1].away


def test_a_guest_starts_a_lobby_whose_host_has_not_been_connected_for_ten_minutes(stack, ada, ben):
    game_id = Record(ada.id, ben.id, seconds_ago=601).store(stack.redis.url)
    first = next(ben.WatchGame(game_id=game_id))
    assert first.presence.start_time.seconds < first.time.seconds
    assert ben.StartGame(game_id=game_id).game.round == 1


def test_a_host_who_is_connected_or_has_just_been_keeps_the_start(stack, ada, ben, second_server):
    game_id = Record(ada.id, ben.id, seconds_ago=3600).store(stack.redis.url)
    host, guest = watching(ada, game_id), ben.at(second_server.grpc)
    with refused("NOT_HOST"):
        guest.StartGame(game_id=game_id)
    host.cancel()
    gone = first_with(guest.WatchGame(game_id=game_id), lambda r: r.presence.HasField("start_time"))
    assert gone.presence.start_time.seconds > gone.time.seconds
    with refused("NOT_HOST"):
        guest.StartGame(game_id=game_id)


def test_the_host_sees_whom_it_has_removed_and_can_let_them_back(ada, ben):
    game_id = open_table(ada, ben, start=False)
    removed = change(ada, game_id, open_seat={"seat": 2}).removed
    assert [(guest.player_id, guest.name) for guest in removed] == [(ben.id, "Ben")]
    with refused("REMOVED_BY_HOST"):
        ben.JoinGame(game_id=game_id)
    change(ada, game_id, let_back={"player_id": ben.id})
    assert ben.JoinGame(game_id=game_id).game.viewer_seat == 2


def test_a_name_gets_its_number_in_the_command_itself(stranger, ada):
    game_id = ada.CreateGame(seats=[ME, ME, OPEN]).game.id
    stranger.new_player("ADA").JoinGame(game_id=game_id)
    game = change(ada, game_id, call_off={})
    assert [seat.name for seat in game.seats] == ["Ada", "Ada 2", "ADA 3"]
    assert ada.ListMoves(game_id=game_id).moves[1].server_command.join.name == "ADA 3"


def test_a_name_that_cannot_be_seen_is_refused_wherever_one_is_given(stranger, ada):
    game_id, name = ada.CreateGame(seats=[ME, OPEN, OPEN]).game.id, "\u3164\u2800"
    for field, give in [
        ("name", lambda: stranger.CreatePlayer(name=name)),
        ("name", lambda: ada.UpdatePlayer(name=name)),
        ("name", lambda: ada.JoinGame(game_id=game_id, name=name)),
        ("seats[1].name", lambda: ada.CreateGame(seats=[ME, EASY | {"name": name}])),
        (
            "command.edit_seat.name",
            lambda: change(ada, game_id, edit_seat={"seat": 1, "name": name}),
        ),
        (
            "command.add_seat.name",
            lambda: change(ada, game_id, add_seat={"bot": "easy", "name": name}),
        ),
    ]:
        with refused("INVALID_FIELD", field=field):
            give()


def test_a_rematch_shows_who_has_said_yes_and_asking_too_is_a_yes(ada, ben, played):
    lobby = ada.Rematch(game_id=played).game
    assert [seat.invited for seat in lobby.seats] == [False, True, False]
    assert (ids(ada, needs_me=True), ids(ben, needs_me=True)) == ([], [lobby.id])
    again = ben.Rematch(game_id=played).game
    assert (again.id, again.seats[1].invited) == (lobby.id, False)
    assert (ids(ada, needs_me=True), ids(ben, needs_me=True)) == ([lobby.id], [])
    assert ids(ada, waiting_for_me=True) == []


def test_a_program_still_starts_a_rematch_without_asking(ada, ben, played):
    game = ada.StartGame(game_id=ada.Rematch(game_id=played).game.id).game
    assert (game.seats[1].player_id, game.seats[1].invited) == (ben.id, False)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_after_a_rematch_is_called_off_another_can_be_asked_for(stack, ada, ben, edition):
    record = Record(ada.id, ben.id, edition=edition, round_limit=1).start().play_on()
    game_id = record.store(stack.redis.url)
    first = change(ada, ada.Rematch(game_id=game_id).game.id, call_off={})
    second = ben.Rematch(game_id=game_id).game
    assert (second.id != first.id, second.host_player_id, second.rules_version) == (True, ben.id, 2)
    assert ada.Rematch(game_id=game_id).game.id == ada.GetGame(game_id=game_id).game.rematch_id
    assert ada.GetGame(game_id=game_id).game.rematch_id == second.id


def test_a_rematch_that_has_expired_is_not_opened_again_in_its_askers_name(stack, ada, ben):
    record = Record(ada.id, ben.id, seconds_ago=20 * DAY, round_limit=1).start().play_on()
    game_id = record.change(LinkRematch("0000000000")).store(stack.redis.url)
    assert ben.Rematch(game_id=game_id).game.host_player_id == ben.id


def test_a_seat_code_is_neither_made_nor_used_while_the_holder_is_connected(ada, ben):
    game_id = open_table(ada, ben)
    code = ada.CreateSeatCode(game_id=game_id, seat=2).code
    stream = watching(ben, game_id)
    with refused("HOLDER_CONNECTED", seat="2", name="Ben"):
        ada.CreateSeatCode(game_id=game_id, seat=2)
    with refused("HOLDER_CONNECTED"):
        ada.ReclaimSeat(game_id=game_id, code=code)
    stream.cancel()


def test_the_host_can_pass_a_seat_of_its_own_to_another_phone(ada, ben):
    game_id = open_table(ada, ada)
    stream = watching(ada, game_id)
    code = ada.CreateSeatCode(game_id=game_id, seat=2).code
    assert ben.ReclaimSeat(game_id=game_id, code=code).game.seats[1].former_player_ids == []
    stream.cancel()


def test_a_preview_names_the_seat_and_shows_and_changes_nothing(ada, ben, cleo):
    game_id = open_table(ada, ben, bots=1, mode="MODE_SECRET_MISSION")
    code = ada.CreateSeatCode(game_id=game_id, seat=2).code
    preview = cleo.ReclaimSeat(game_id=game_id, code=code, preview=True)
    seat = preview.game.seats[preview.seat - 1]
    assert (seat.player_id, seat.HasField("mission")) == (ben.id, False)
    assert cleo.ReclaimSeat(game_id=game_id, code=code).game.viewer_seat == 2


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_a_robbed_guest_takes_its_seat_back_for_good(stack, ada, ben, cleo, edition):
    game_id = Record(ada.id, ben.id, edition=edition).start().store(stack.redis.url)
    for thief in (ada, cleo):
        thief.ReclaimSeat(game_id=game_id, code=ada.CreateSeatCode(game_id=game_id, seat=2).code)
    spare = ada.CreateSeatCode(game_id=game_id, seat=2).code
    assert ben.ListGames().games[0].seats[1].former_player_ids == [ben.id]
    with refused("NOT_YOUR_SEAT"):
        ada.ReclaimSeat(game_id=game_id, seat=2)

    assert ben.ReclaimSeat(game_id=game_id, seat=2).game.viewer_seat == 2
    with refused("NOT_YOUR_SEAT"):
        cleo.ReclaimSeat(game_id=game_id, seat=2)
    with refused("CODE_NOT_FOUND"):
        cleo.ReclaimSeat(game_id=game_id, code=spare)
    with refused("SEAT_TAKEN_BACK"):
        ada.CreateSeatCode(game_id=game_id, seat=2)
    assert ids(cleo) == []


def test_a_game_is_hidden_only_once_it_no_longer_needs_you_and_only_from_you(ada, ben, cleo):
    game_id = front_line(ada, ben, cleo)
    with refused("STILL_PLAYING"):
        ben.HideGame(game_id=game_id)
    ben.Play(game_id=game_id, command=RESIGN)
    other_device = ben.WatchGames()
    next(other_device)
    ben.HideGame(game_id=game_id)
    assert first_with(other_device, lambda r: r.hidden_game_ids).hidden_game_ids == [game_id]
    ada.Play(game_id=game_id, command={"end_turn": {}})
    assert (ids(ben), ids(ben, hidden=True), ids(ada)) == ([], [game_id], [game_id])
    assert not next(ben.WatchGames()).games

    ben.HideGame(game_id=game_id, undo=True)
    assert first_with(other_device, lambda r: r.games).games[0].waiting_for == [3]
    assert (ids(ben), ids(ben, hidden=True)) == ([game_id], [])


def test_a_hidden_game_comes_back_when_it_needs_you_again(ada, ben):
    game_id = open_table(ada, ben)
    ada.ReclaimSeat(game_id=game_id, code=ada.CreateSeatCode(game_id=game_id, seat=2).code)
    ben.HideGame(game_id=game_id)
    ben.ReclaimSeat(game_id=game_id, seat=2)
    assert ids(ben) == [game_id]


def test_only_a_game_in_ones_own_list_can_be_hidden(cleo, played):
    with refused("NOT_IN_GAME"):
        cleo.HideGame(game_id=played)
    with refused("GAME_NOT_FOUND"):
        cleo.HideGame(game_id="0000000000")


async def test_side_moves_that_come_first_do_not_throw_a_bots_run_away(database):
    store, record = Store(database), Record("ada", None, None).start()
    while record.state.turn_seat == 1:
        record.play_on(until=record.state.version + 1)
    game_id = await store.add(record.moves)
    head, run = await store.cache.current(game_id), []
    thinking = head.game.copy()
    while thinking.state.turn_seat == head.state.turn_seat:
        run.append(compulsory_move(thinking, head.state.turn_seat))
        thinking.apply(run[-1])
    await store.extend(game_id, record.play(1, SetDefense(Defense.ASK)).moves)

    for _ in range(2):
        await store.appender.offer_run(head, run)
    after = (await store.cache.current(game_id)).state
    assert (after.version, after.troops) == (thinking.state.version + 1, thinking.state.troops)
