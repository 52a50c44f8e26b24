"""One entry in one seat of one game."""

from kamchatka.referee import BotFault, Game
from kamchatka.referee.guard import compulsory_move, decided_move
from kamchatka.referee.idle_guard import IdleGuard
from kamchatka.rules import Move
from kamchatka.rules.commands import Resign, VoteAway
from kamchatka.tournament.bench import Bench
from kamchatka.tournament.messages import Begin, Misnamed, printable
from kamchatka.tournament.process import BotProcess
from kamchatka.tournament.terms import FAULTS_TO_FORFEIT, Terms


class Player:
    """`own_seed` is for the bot's `random`, and must tell nothing of the game's."""

    def __init__(self, name: str, own_seed: str, terms: Terms, bench: Bench) -> None:
        self.faults: list[str] = []
        self._name = name
        self._begin = Begin(terms.entries[name], own_seed, terms.board)
        self._terms = terms
        self._bench = bench
        self._process: BotProcess | None = None
        self._hung_at_start: BotFault | None = None
        self._idle_guard = IdleGuard()

    def move(self, game: Game, seat: int) -> Move:
        """The bot's move. For a fault it is the compulsory one, and for the last a resignation."""
        try:
            command = self.started().ask(game.view(seat), self._terms.move_seconds)
            if isinstance(command, VoteAway):
                # With no clock to wait for, a vote would take the seat of a rival that is playing.
                raise BotFault("illegal", f"returned {command!r}, but no seat can be voted away")
            if flaw := self._idle_guard.fault_in(command):
                raise BotFault("illegal", f"returned {command!r}, but {flaw}")
            return decided_move(game, seat, command, stand_in=False)
        except BotFault as fault:
            self.faults.append(printable(f"move {game.state.version + 1}: {fault.cause}"))
        if len(self.faults) < FAULTS_TO_FORFEIT:
            return compulsory_move(game, seat)
        return game.decide(seat, Resign())

    def started(self) -> BotProcess:
        """A process with the bot made in it. That has a time limit of its own."""
        if self._process and self._process.running:
            return self._process
        if self._hung_at_start:
            # The wait is long, so it is not repeated within a game.
            raise self._hung_at_start
        self._process = self._bench.take(self._name)
        try:
            self._process.begin(self._begin, self._terms.start_seconds)
        except Misnamed:
            raise
        except BotFault as fault:
            failed = BotFault(fault.kind, f"did not start: {fault.cause}")
            self._hung_at_start = failed if fault.kind == "hung" else None
            raise failed from None
        return self._process

    def leave(self) -> None:
        if self._process:
            self._bench.give_back(self._name, self._process)
            self._process = None
