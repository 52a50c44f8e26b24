"""Plays people's seats over gRPC, as the normal bot would."""

import time

from kamchatka import wire
from kamchatka.boards import WORLD
from kamchatka.bots import make_bot
from kamchatka.v1.command_pb2 import Command
from kamchatka.v1.game_pb2 import PHASE_FINISHED


def play_until(players, game_id, enough):
    """The game once it has ended, or waits for a player in its turn and is `enough`."""
    bot, by_seat = make_bot("normal", 1), dict(enumerate(players, 1))
    while (game := players[0].GetGame(game_id=game_id).game).phase != PHASE_FINISHED:
        if not (seats := [seat for seat in game.waiting_for if seat in by_seat]):
            time.sleep(0.02)
            continue
        if seats == [game.turn_seat] and enough(game):
            break
        player = by_seat[seats[0]]
        view = wire.decode_game(player.GetGame(game_id=game_id).game, WORLD)
        player.Play(game_id=game_id, command=wire.encode(bot.act(view), Command))
    return game
