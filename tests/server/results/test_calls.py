import codecs
import csv
import io
from datetime import UTC, date, datetime

import pytest

from kamchatka.client import Client
from kamchatka.rules import BOT_LEVELS
from kamchatka.server.results.service import Results
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key
from tests.server.games.tables import RESIGN
from tests.server.results.games import result_of, standing_of, won_by
from tests.server.results.made_up import count_all, result
from tests.server.rpcs import open_table, refused
from tests.stack.rest import Caller as RestCaller


@pytest.fixture
async def served(stack):
    """The Redis of the shared server."""
    database = await Database.connect(stack.redis.url)
    yield database
    await database.close()


def at(instant):
    return int(datetime.fromisoformat(instant).replace(tzinfo=UTC).timestamp() * 1000)


def all_standings(caller, **fields):
    page = caller.ListStandings(**fields)
    standings = list(page.standings)
    while page.next_page_token:
        page = caller.ListStandings(**fields, page_token=page.next_page_token)
        standings += page.standings
    return standings


def test_a_rated_game_gives_places_ratings_and_lines_in_the_standings(ada, ben, cleo, stranger):
    game = won_by(ada, ben, cleo)
    places = {ada.id: 1, ben.id: 2, cleo.id: 3}
    for seats in (
        game.seats,
        ada.GetGame(game_id=game.game_id).game.seats,
        ada.ListGames().games[0].seats,
    ):
        assert {seat.player_id: seat.place for seat in seats} == places
    assert (game.rated, game.rating_before, game.rating_after) == (True, 1500, 1672)

    lines = [line for line in all_standings(stranger) if line.player.id in places]
    assert [(s.player.name, s.rating, s.games, s.wins, s.provisional) for s in lines] == [
        ("Ada", 1672, 1, 1, True),
        ("Ben", 1543, 1, 0, True),
        ("Cleo", 1285, 1, 0, True),
    ]
    record = stranger.GetRecord(player_id=f" {ada.id.lower()} ")
    assert (record.standing, [point.rating for point in record.ratings]) == (lines[0], [1672])
    assert [(win.bot, win.rivals) for win in record.best_wins] == [(b, 0) for b in BOT_LEVELS]


def test_programs_have_a_ladder_of_their_own(stranger):
    first, second = (stranger.new_player("Program", program=True) for _ in range(2))
    won_by(first, second)
    assert first.id in [line.player.id for line in all_standings(stranger, programs=True)]
    assert not any(line.player.program for line in all_standings(stranger))
    assert stranger.ListStandings().has_programs


def test_an_unrated_game_is_in_the_record_and_not_in_the_standings(ada, ben):
    game_id = open_table(ada, ben)
    ben.Play(game_id=game_id, command=RESIGN)
    assert not result_of(ada, game_id).rated
    record = ada.GetRecord(player_id="me")
    assert (record.games, record.wins, record.HasField("standing")) == (1, 1, False)


async def test_an_unlisted_game_shows_only_to_those_who_played(served, ada, ben, cleo, stranger):
    rivals = [ben.id, cleo.id, ben.id, ben.id, cleo.id]
    games = [result(ada.id, rival, listed=index == 2) for index, rival in enumerate(rivals)]
    games.append(result(ada.id, {"bot": "easy"}, rated=False))
    await count_all(served, games)

    def seen_by(reader):
        ids, token = [], ""
        while not ids or token:
            page = reader.ListResults(player_id=ada.id, page_size=2, page_token=token)
            ids, token = ids + [game.game_id for game in page.results], page.next_page_token
        return [[game.game_id for game in games].index(game_id) for game_id in ids]

    assert [seen_by(reader) for reader in (ada, ben, cleo, stranger)] == [
        [5, 4, 3, 2, 1, 0],
        [3, 2, 0],
        [4, 2, 1],
        [2],
    ]
    wins = [reader.GetRecord(player_id=ada.id).best_wins[0] for reader in (ada, ben)]
    assert [(win.rivals, win.game_id) for win in wins] == [(1, games[5].game_id), (1, "")]


async def test_a_season_holds_its_first_and_last_day_and_starts_level(served, ada, ben, cleo):
    await count_all(
        served,
        [
            result(cleo.id, ada.id, end_ms=at("2001-02-28T23:59:59")),
            result(ada.id, ben.id, end_ms=at("2001-03-01")),
            result(ada.id, ben.id, end_ms=at("2001-03-31T23:59:59")),
            result(ben.id, cleo.id, end_ms=at("2001-04-01")),
        ],
    )
    with Client(ada.address) as client:
        march = client.list_standings(since=date(2001, 3, 1), until=" 2001-03-31 ")
        assert [(line.player.id, line.wins) for line in march] == [(ada.id, 2), (ben.id, 0)]
        assert march[0].mu + march[1].mu == pytest.approx(50)
        zoned = {"since": "2001-03-01t01:00:00+01:00", "until": datetime(2001, 4, 1, tzinfo=UTC)}
        assert client.list_standings(**zoned) == march
        assert client.list_standings(since="2001-05-01", until="2001-05-01") == []
        assert client.get_record(ada.id).standing.games == 3


@pytest.mark.parametrize("span", [{}, {"since": "2002-01-01", "until": "2002-01-01"}])
async def test_equal_ratings_share_a_rank_across_pages(served, stranger, span):
    ids = [stranger.new_player().id for _ in range(6)]
    pairs = zip(ids[:3], ids[3:], strict=True)
    await count_all(
        served, [result(*pair, programs=True, end_ms=at("2002-01-01")) for pair in pairs]
    )
    lines = all_standings(stranger, programs=True, page_size=2, **span)
    assert len({line.player.id for line in lines}) == len(lines) >= 6
    assert [line.mu for line in lines] == sorted((line.mu for line in lines), reverse=True)
    assert [s.rank for s in lines] == [1 + sum(o.mu > s.mu for o in lines) for s in lines]


async def test_the_standings_export_as_csv_in_which_a_name_stays_text(served, stack, stranger):
    names = ['=HYPERLINK("x")', 'Åse, "the bear" 🐻']
    ids = [stranger.new_player(name).id for name in names]
    await count_all(served, [result(*ids, end_ms=at("2003-01-01"))])
    span = {"since": "2003-01-01", "until": "2003-12-31"}
    with RestCaller(stack.url) as rest, Client(stack.grpc) as client:
        reply = rest.get("/v1/standings/export", params=span)
        assert client.export_standings(**span) == reply.content
        assert ids[0].encode() in client.export_standings()
        (first, _) = rest.ok("GET", "/v1/standings", params=span)["standings"]
    assert {"player", "rating", "games", "wins"} <= first.keys()
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert reply.content.startswith(codecs.BOM_UTF8)
    assert list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))) == [
        ["rank", "name", "rating", "provisional", "games", "wins", "player_id"],
        ["1", f"'{names[0]}", "1658", "yes", "1", "1", ids[0]],
        ["2", names[1], "1342", "yes", "1", "0", ids[1]],
    ]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"since": "yesterday"}, "since"),
        ({"until": "2027-02-30"}, "until"),
        ({"since": "2027-01-01T10:00"}, "since"),
        ({"since": "2027-01-02", "until": "2027-01-01"}, "until"),
        ({"page_token": "-1"}, "page_token"),
    ],
)
def test_a_bad_span_or_token_is_refused_by_name(stranger, fields, field):
    with refused("INVALID_FIELD", field=field):
        stranger.ListStandings(**fields)


def test_a_page_needs_a_player_who_exists(ada, stranger):
    with refused("PLAYER_NOT_FOUND"):
        stranger.GetRecord(player_id="nobody")
    with refused("TOKEN_REQUIRED"):
        stranger.ListResults(player_id="me")
    with refused("INVALID_FIELD", field="page_token"):
        ada.ListResults(player_id="me", page_token="~")


async def test_a_result_outlives_its_game_and_its_rival(served, ada, ben):
    game = won_by(ada, ben)
    results, before = Results(served), standing_of(ada)
    record, (theirs,) = await results.data_of(ben.id)
    assert (record.games, theirs.game_id, theirs.deleted) == (1, game.game_id, False)

    await results.forget(ben.id)
    await served.call("DEL", key("player", ben.id))
    await served.call("DEL", key("log", game.game_id), key("listing", game.game_id))
    with Client(ada.address, token=ada.token) as client:
        (mine,) = client.list_results()
    assert (mine.deleted, {seat.name for seat in mine.seats}) == (True, {"Ada", ""})
    assert standing_of(ada).mu == before.mu
