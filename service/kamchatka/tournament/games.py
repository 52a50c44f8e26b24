"""Playing a tournament's games. The bots think in their processes, so threads are enough here."""

import hmac
import secrets
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from pathlib import Path

from kamchatka.bots.arena.game import open_game, program_seat
from kamchatka.hosting.failure import Failure
from kamchatka.referee import BotFault, Game
from kamchatka.rules import Move
from kamchatka.rules.table.naming import with_own_names
from kamchatka.tournament.bench import Bench
from kamchatka.tournament.messages import Misnamed
from kamchatka.tournament.outcome import Outcome
from kamchatka.tournament.player import Player
from kamchatka.tournament.seating import Table
from kamchatka.tournament.terms import Terms

Played = tuple[Outcome, list[Move]]


class Games:
    """A context. Leaving it drops the games in play, and ends every process."""

    def __init__(self, terms: Terms, jobs: int, log_folder: Path | None = None) -> None:
        self._terms = terms
        self._jobs = jobs
        self._secret = terms.seed or secrets.token_hex()
        self._bench = Bench(list(terms.entries), log_folder)
        self._threads = ThreadPoolExecutor(jobs)

    def __enter__(self) -> "Games":
        return self

    def __exit__(self, *_: object) -> None:
        self._bench.stopping.set()
        self._threads.shutdown(cancel_futures=True)
        self._bench.clear()

    def try_entries(self) -> dict[str, str]:
        """Why each entry that fails to start does so. One that names no bot is a `Failure`."""
        names = self._terms.entries
        causes = zip(names, self._threads.map(self._try, names), strict=True)
        return {name: cause for name, cause in causes if cause}

    def play(self, tables: Iterable[tuple[int, Table]]) -> Iterator[Played]:
        """Each numbered table's game, as soon as it ends."""
        left = iter(tables)
        begun: set[Future[Played]] = set()
        while True:
            for number, table in islice(left, self._jobs - len(begun)):
                begun.add(self._threads.submit(self._play, number, table))
            if not begun:
                return
            ended, begun = wait(begun, return_when=FIRST_COMPLETED)
            yield from (game.result() for game in ended)

    def _try(self, name: str) -> str:
        player = Player(name, "", self._terms, self._bench)
        try:
            player.started()
        except Misnamed as fault:
            raise Failure(f"Cannot enter {name}: {fault.cause}") from None
        except BotFault as fault:
            return fault.cause
        finally:
            player.leave()
        return ""

    def _play(self, number: int, table: Table) -> Played:
        terms, game = self._terms, Game()
        seats, players = [], []
        for seat, name in enumerate(table, start=1):
            seats.append(program_seat(name, seat))
            players.append(Player(name, self._seed(f"bot {number}/{seat}"), terms, self._bench))
        dice = self._seed(f"game {number}")
        moves = list(open_game(game, with_own_names(seats), terms.rules, dice, board=terms.board))
        state = game.state
        try:
            while not game.finished:
                seat = state.waiting_for[0]
                moves.append(players[seat - 1].move(game, seat))
                game.apply(moves[-1])
        finally:
            for player in players:
                player.leave()
        faults = tuple(tuple(player.faults) for player in players)
        return Outcome(number, table, state.winners, state.round, faults), moves

    def _seed(self, purpose: str) -> str:
        """No such seed leads back to the secret, or to another."""
        key = self._secret.encode(errors="replace")
        return hmac.new(key, purpose.encode(), "sha256").hexdigest()
