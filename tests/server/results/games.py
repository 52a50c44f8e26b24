"""Short games over gRPC, and their results."""

from tests.server.games.tables import ME, OPEN, RESIGN
from tests.stack.process import wait_until

RULES = {"setup": "SETUP_AUTOMATIC", "turn_seconds": 3600}


def rated_game(host, *guests, listed=False):
    seats = [ME] + [OPEN] * len(guests)
    game_id = host.CreateGame(seats=seats, rules=RULES, rated=True, listed=listed).game.id
    for guest in guests:
        guest.JoinGame(game_id=game_id)
    return game_id


def won_by(winner, *others, listed=False):
    """The result of a rated game that ends in that order."""
    game_id = rated_game(winner, *others, listed=listed)
    for loser in reversed(others):
        loser.Play(game_id=game_id, command=RESIGN)
    return result_of(winner, game_id)


def result_of(player, game_id):
    def counted():
        results = player.ListResults(player_id="me").results
        return next((result for result in results if result.game_id == game_id), None)

    return wait_until(counted, f"game {game_id} to be counted")


def standing_of(player):
    return player.GetRecord(player_id="me").standing
