"""Plays people's seats over gRPC, as the normal bot would."""

import time

from kamchatka import wire
from kamchatka.bots import make_bot
from kamchatka.gamefile import read_game, verify
from kamchatka.rules import Board
from kamchatka.v1.command_pb2 import Command
from tests.server.games.tables import exported, finished

ASK = {"set_defense": {"defense": "DEFENSE_ASK"}}


def play_until(players, game_id, enough):
    """The game once it has ended, or waits for a player in its turn and is `enough`."""
    bot, first = make_bot("normal", 1), players[0]
    by_seat = {player.GetGame(game_id=game_id).game.viewer_seat: player for player in players}
    board_id = first.GetGame(game_id=game_id).game.rules.board_id
    board = wire.decode(first.GetBoard(board_id=board_id).board, Board)
    while not finished(game := first.GetGame(game_id=game_id).game):
        if not (seats := [seat for seat in game.waiting_for if seat in by_seat]):
            time.sleep(0.02)
            continue
        if seats == [game.turn_seat] and enough(game):
            break
        player = by_seat[seats[0]]
        view = wire.decode_game(player.GetGame(game_id=game_id).game, board)
        player.Play(game_id=game_id, command=wire.encode(bot.act(view), Command))
    return game


def assert_plays_on_and_verifies(players, game_id):
    ended = play_until(players, game_id, lambda game: False)
    assert ended.winners
    assert list(verify(read_game(exported(players[0], game_id))).winners) == ended.winners
