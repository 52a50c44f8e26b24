"""A program written against release 1, and run by it: takes a seat and plays the game to its end.

Its arguments are an address, a game, and a bot's level or "legal". It prints what it saw, as JSON.
"""

import json
import sys

from kamchatka.bots import make_bot
from kamchatka.client import Client
from kamchatka.rules import commands as cmd


def from_the_legal_moves(legal):
    if legal.trades:
        return cmd.Trade(legal.trades[0].cards)
    if legal.place:
        return cmd.Place({legal.place.territories[-1]: legal.place.troops})
    if legal.attacks:
        return cmd.Attack(legal.attacks[0].sources[0], legal.attacks[0].targets[0], blitz=True)
    if legal.occupy_troops:
        return cmd.Occupy(legal.occupy_troops)
    if legal.fortifications:
        source, targets = legal.fortifications[0].sources[0], legal.fortifications[0].targets
        return cmd.Fortify(source, next(target for target in targets if target != source), 1)
    return cmd.EndAttack() if legal.end_attack else cmd.EndTurn()


def play(client, game_id):
    seen = 0
    for update in client.watch_game(game_id):
        game = update.game
        while game.version >= seen and game.my_move:
            game = client.play(game, from_the_legal_moves(game.legal)).game
            seen = game.version
    return game


address, game_id, level = sys.argv[1:]
with Client(address, timeout=60) as client:
    client.create_player("Ada")
    seat = client.join_game(game_id).viewer_seat
    end = play(client, game_id) if level == "legal" else client.run_bot(make_bot(level, 1), game_id)
    moves = client.list_moves(game_id)
    seen = {
        "version": end.version,
        "winners": end.winners,
        "listed": len(moves),
        "own_moves": sum(move.seat == seat for move in moves),
        "games": [summary.id for summary in client.list_games()],
    }
    print(json.dumps(seen))
