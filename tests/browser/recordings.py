"""Finished games for the replay: played by bots in this process, and imported as a file."""

from functools import cache
from random import Random

import httpx
from playwright.sync_api import expect

from kamchatka.bots.arena.game import Entrant, play_game
from kamchatka.gamefile import write_game
from kamchatka.rules import Mode, Rules, Setup, compulsory
from kamchatka.rules import commands as cmd
from tests.rules.random_play import pairs, random_command


class Brawler:
    """Not a built-in bot, so that tuning those does not change the recording."""

    def __init__(self, seed):
        self.rng = Random(seed)

    def act(self, view):
        return random_command(view, self.rng)


class Skirmisher(Brawler):
    """Places troop by troop and rolls without conquering, so that its games are long."""

    def act(self, view):
        if view.legal.place:
            return cmd.Place({self.rng.choice(view.legal.place.territories): 1})
        attacks = [pair for pair in pairs(view.legal.attacks) if view.troops_on(pair[1]) > 2]
        if attacks and self.rng.random() < 0.8:
            return cmd.Attack(*self.rng.choice(attacks), dice=1)
        return cmd.EndAttack() if view.legal.end_attack else compulsory(view)


@cache
def mission_game():
    """Four seats deploy their troops by hand, and pursue their missions for a few rounds."""
    entrants = [Entrant("normal", Brawler(seat)) for seat in range(4)]
    rules = Rules(mode=Mode.SECRET_MISSION, setup=Setup.DEAL, round_limit=9)
    return write_game([move for move, _ in play_game(entrants, rules, "replay")])


def skirmish(rounds):
    entrants = [Entrant("easy", Skirmisher(seat)) for seat in range(6)]
    rules = Rules(setup=Setup.AUTOMATIC, round_limit=rounds)
    return write_game([move for move, _ in play_game(entrants, rules, "skirmish")])


def imported(player, file):
    """The game that the file becomes on the player's server."""
    headers = {"Authorization": f"Bearer {player.token}"}
    url = f"{player.url}/v1/games/import"
    response = httpx.post(url, content=file, headers=headers, timeout=240, trust_env=False)
    return response.raise_for_status().json()["game"]


def moves_of(player, game):
    moves = []
    while len(moves) < game["version"]:
        path = f"/v1/games/{game['id']}/moves?page_size=1000&after_version={len(moves)}"
        moves += player.ask("GET", path)["moves"]
    return moves


def open_replay(page, game_id, query=""):
    page.goto(f"/g/{game_id}/replay{query}")
    page.locator(".replay .board-stage").wait_for()
    return page


def stands_at(page, version):
    expect(page.get_by_role("slider")).to_have_value(str(version))
