"""A program written against release 1, and run by it: plays a game at the address that it is given.

A second argument names the board. It prints what it saw, as JSON.
"""

import json
import sys

from kamchatka.bots import make_bot
from kamchatka.client import Client
from kamchatka.rules import Rules

rules = Rules(board_id="".join(sys.argv[2:]))
with Client(sys.argv[1], timeout=60) as client:
    client.create_player("Ada")
    game = client.start_game(client.create_game(["me", "easy", "easy"], rules))
    client.send_chat(game, "Good luck")
    end = client.run_bot(make_bot("normal", 1), game)
    updates = client.watch_game(game, after_version=0)
    seen = {
        "game_id": end.id,
        "version": end.version,
        "winners": end.winners,
        "listed": [move.version for move in client.list_moves(game)],
        "watched": [move.version for update in updates for move in update.moves],
        "chat": [message.text for message in client.list_chat(game)],
        "turns_analysed": len(client.get_analysis(game).turns),
    }
    print(json.dumps(seen))
