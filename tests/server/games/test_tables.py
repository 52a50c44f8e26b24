import pytest

from kamchatka.rules import Mode, Refusal
from kamchatka.server.limits import QUOTAS, Limits
from kamchatka.server.store.player_index import PlayerIndex
from kamchatka.v1.game_pb2 import COLOR_RED, PHASE_LOBBY, PHASE_REINFORCE
from tests.server.games.records import Record, Store
from tests.server.games.tables import (
    EASY,
    END_TURN,
    ME,
    OPEN,
    all_moves,
    events_of,
    finished,
    front_line,
)
from tests.server.rpcs import open_table, refused


def test_a_lobby_fills_and_its_host_starts_it(ada, ben):
    created = ada.CreateGame(seats=[ME, OPEN]).game
    assert (created.host_player_id, created.seats[0].name) == (ada.id, "Ada")
    assert len(created.seed_commitment) == 64 and not created.seed
    with refused("SEATS_OPEN"):
        ada.StartGame(game_id=created.id)

    joined = ben.JoinGame(game_id=created.id, name="<b>B</b> & 🐻", color=COLOR_RED, entropy="b")
    assert (joined.game.seats[1].name, joined.game.seats[1].color) == ("<b>B</b> & 🐻", COLOR_RED)
    with refused("NOT_HOST"):
        ben.StartGame(game_id=created.id)
    assert ada.StartGame(game_id=created.id, entropy="a").game.entropy == ["b", "a"]


def test_an_impossible_game_is_refused_and_leaves_no_trace(ada):
    with refused("IMPOSSIBLE_RULES"):
        ada.CreateGame(seats=[ME, OPEN], rules={"mode": "MODE_CAPITALS"}, request_id="r")

    assert not ada.ListGames().games
    assert ada.CreateGame(seats=[ME, OPEN], request_id="r").game.version == 1


def test_a_rematch_keeps_the_table_and_the_rules_and_has_its_own_seed(ada, ben, cleo, played):
    old = ada.GetGame(game_id=played).game
    with refused("NOT_IN_GAME"):
        cleo.Rematch(game_id=played)

    new = ben.Rematch(game_id=played).game

    assert (new.phase, new.host_player_id, new.origin_game_id) == (PHASE_LOBBY, ben.id, played)
    assert new.rules == old.rules and new.seed_commitment != old.seed_commitment
    assert [(s.name, s.player_id) for s in new.seats] == [(s.name, s.player_id) for s in old.seats]
    assert ada.Rematch(game_id=played).game.id == new.id
    with refused("NOT_IN_GAME"):
        cleo.Rematch(game_id=played)
    with refused("GAME_NOT_FINISHED"):
        ada.Rematch(game_id=new.id)


@pytest.mark.parametrize("mode", list(Mode)[1:])
def test_anyone_plays_on_from_the_start_of_a_turn_of_a_finished_game(stack, ada, cleo, mode):
    seats = 2 if mode is Mode.TWO_PLAYER else 3
    record = Record(*[ada.id] * seats, mode=mode, round_limit=4).start().play_out()
    played = record.store(stack.redis.url)
    start = [m for m in all_moves(ada, played) if events_of([m], "turn_started")][4].version
    then = ada.GetGame(game_id=played, version=start).game

    fork = cleo.ForkGame(game_id=played, version=start + 1, seats=[ME] * seats).game
    now = cleo.StartGame(game_id=fork.id).game

    assert (now.owners, now.troops, now.turn_seat) == (then.owners, then.troops, then.turn_seat)
    assert (now.phase, now.from_position, now.origin_game_id) == (PHASE_REINFORCE, True, played)
    assert [(s.card_count, s.reserve) for s in now.seats] == [
        (s.card_count, s.reserve) for s in then.seats
    ]


def test_a_fork_needs_a_finished_game_a_turn_and_as_many_seats(ada, played):
    with refused("NO_TURN_THERE"):
        ada.ForkGame(game_id=played, version=1, seats=[ME] * 3)
    with refused("INVALID_FIELD", field="seats"):
        ada.ForkGame(game_id=played, version=5, seats=[ME] * 4)
    with refused("GAME_NOT_FINISHED"):
        ada.ForkGame(game_id=front_line(ada, ada, ada), version=5, seats=[ME] * 3)


def test_the_host_gives_a_lost_seat_back_by_a_code_that_works_once(ada, ben, cleo):
    game_id = front_line(ada, ben, ada, holdings=[{}, {"cards": ["siam"]}, {}])
    with refused("NOT_HOST"):
        ben.CreateSeatCode(game_id=game_id, seat=2)
    code = ada.CreateSeatCode(game_id=game_id, seat=2).code
    with refused("CODE_NOT_FOUND"):
        cleo.ReclaimSeat(game_id=front_line(ada, ben, ada), code=code)

    request = {"game_id": game_id, "code": f" {code.lower()} ", "request_id": "mine"}
    game = cleo.ReclaimSeat(**request).game

    assert (game.viewer_seat, game.seats[1].cards) == (2, ["siam"])
    assert cleo.ReclaimSeat(**request).game == game
    assert not ben.GetGame(game_id=game_id).game.seats[1].cards
    with refused("CODE_NOT_FOUND"):
        ben.ReclaimSeat(game_id=game_id, code=code)


def test_my_games_come_newest_first_in_pages(ada, ben):
    game_ids = [ada.CreateGame(seats=[ME, OPEN]).game.id for _ in range(6)]
    ben.JoinGame(game_id=game_ids[0])

    first = ada.ListGames(page_size=3)
    second = ada.ListGames(page_size=3, page_token=first.next_page_token)

    assert [game.id for game in (*first.games, *second.games)] == game_ids[::-1]
    assert not second.next_page_token
    assert [game.id for game in ben.ListGames().games] == game_ids[:1]
    ben.ChangeTable(game_id=game_ids[0], command={"leave": {}})
    assert not ben.ListGames().games
    with refused("INVALID_FIELD", field="page_token"):
        ada.ListGames(page_token="²")


def test_the_games_that_wait_for_me_can_be_listed_alone(ada, ben, cleo, played):
    mine, theirs, paused = (front_line(ada, ben, cleo) for _ in range(3))
    ada.Play(game_id=theirs, command=END_TURN)
    ada.ChangeTable(game_id=paused, command={"pause": {}})
    open_table(ada, bots=1, start=False)

    assert [game.id for game in ada.ListGames(waiting_for_me=True).games] == [mine]
    assert [game.id for game in ben.ListGames(waiting_for_me=True).games] == [theirs]
    assert [game.id for game in ben.ListGames().games if finished(game)] == [played]


async def test_only_unfinished_games_count_against_a_players_limits(database, monkeypatch):
    monkeypatch.setitem(QUOTAS, "games_per_player", 2)
    store = Store(database)
    listings = PlayerIndex(database, store.heartbeat, Limits(True))
    for record in (Record("p", "p", round_limit=1).start().play_on(), Record("p", "p")):
        await store.add(record.moves)
    await listings.check_room("p", new_game=True, with_bots=True)

    await store.add(Record("p", None).moves)

    with pytest.raises(Refusal, match="2 games per player"):
        await listings.check_room("p", new_game=True, with_bots=False)


def test_a_player_at_the_limit_of_bot_games_gets_no_more_bots_by_any_way(stack, ada):
    server = stack.add_server()
    ada = ada.at(server.grpc)
    lobbies = [ada.CreateGame(seats=[ME, EASY]) for _ in range(QUOTAS["bot_games_per_player"])]

    with refused("LIMIT_REACHED", name="bot_games_per_player"):
        ada.CreateGame(seats=[ME, EASY])
    game_id = ada.CreateGame(seats=[ME, OPEN]).game.id
    with refused("LIMIT_REACHED", name="bot_games_per_player"):
        ada.ChangeTable(game_id=game_id, command={"seat_bot": {"seat": 2}})
    ada.ChangeTable(game_id=lobbies[0].game.id, command={"call_off": {}})
    assert ada.ChangeTable(game_id=game_id, command={"seat_bot": {"seat": 2}}).game.seats[1].bot
    server.stop()
