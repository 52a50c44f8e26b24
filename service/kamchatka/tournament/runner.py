"""The program in a bot's process. Its one argument is the descriptor of its channel."""

import os
import pickle
import sys
from importlib import import_module
from socket import socket
from traceback import print_exception

from kamchatka.boards import shared
from kamchatka.bots import BotNotLoaded, make_bot
from kamchatka.bots.entrants import NoSuchBot
from kamchatka.referee import BotFault, GuardedBot
from kamchatka.rules import BOT_LEVELS, Board
from kamchatka.tournament import messages


class _Seat:
    _bot: GuardedBot
    _board: Board

    def begin(self, game: messages.Begin) -> bytes:
        self._board = shared(game.board)
        try:
            self._bot = GuardedBot(make_bot(game.bot, game.own_seed).act)
        except BotNotLoaded as error:
            print_exception(error.__cause__ or error)
            return messages.fault_line(str(error), misnamed=isinstance(error, NoSuchBot))
        if game.bot not in BOT_LEVELS:
            # `win_chance` and `win_chances` would load these at their first call, during a move.
            import_module("kamchatka.bots.battles")
            import_module("kamchatka.analysis.chances")
        return messages.ready_line()

    def answer(self, packed: dict[str, object]) -> bytes:
        view = messages.unpack_view(packed, self._board)
        try:
            return messages.command_line(self._bot.ask(view))
        except BotFault as fault:
            if fault.__cause__:
                print_exception(fault.__cause__)
            return messages.fault_line(fault.cause)


def serve(channel: socket) -> None:
    channel.set_inheritable(False)
    requests, seat = channel.makefile("rb"), _Seat()
    while requests.peek(1):
        request = pickle.load(requests)
        is_begin = isinstance(request, messages.Begin)
        channel.sendall(seat.begin(request) if is_begin else seat.answer(request))


if __name__ == "__main__":
    status = 0
    try:
        serve(socket(fileno=int(sys.argv.pop())))
    except BaseException as error:
        print_exception(error)
        status = error.code if isinstance(error, SystemExit) and type(error.code) is int else 1
    # A thread that the bot has left running must not make a crash look like a hang.
    os._exit(status)
