"""The legal commands by which a faulty bot could hold a game up for ever."""

from kamchatka.rules.commands import SetDefense, StepAway, VoteAway, VoteEnd

_IDLE = frozenset([SetDefense, VoteAway, VoteEnd])
_MOST_IDLE_COMMANDS = 3


class IdleGuard:
    def __init__(self) -> None:
        self._in_a_row = 0

    def fault_in(self, command: object) -> str:
        if type(command) is StepAway:
            return "a bot cannot step away"
        self._in_a_row = self._in_a_row + 1 if type(command) in _IDLE else 0
        if self._in_a_row <= _MOST_IDLE_COMMANDS:
            return ""
        return f"it has given {self._in_a_row} commands in a row that do not move play on"
