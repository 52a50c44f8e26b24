"""From what a person types to a command."""

import re

from kamchatka.bots import make_bot
from kamchatka.client import Game
from kamchatka.rules import Command, Legal, Phase, commands

HELP = """\
place T [N]      put N troops on T, or all of them       trade [N]    trade the best set, or the Nth
attack A B       fight until B falls or A is spent       roll A B     roll once
move [N]         send N more in after a conquest         defend N     with N dice
stop             stop attacking, in order to fortify     end          end the turn
fortify A B [N]  move troops and end the turn            capital T, claim T, back, resign
odds             the chance of each attack               auto         let a bot make this move
near T           show T's neighbours                     map, say TEXT, quit
The start of a name will do: 'attack ala kam'. Write 'east_af' for East Africa."""

_PLAIN: dict[str, Command] = {
    "stop": commands.EndAttack(),
    "end": commands.EndTurn(),
    "back": commands.ComeBack(),
    "resign": commands.Resign(),
}
_PLACES = {
    **dict.fromkeys(["place", "p", "claim", "capital"], 1),
    **dict.fromkeys(["attack", "a", "roll", "r", "fortify", "f"], 2),
}
_adviser = make_bot("normal")


def read_order(line: str, game: Game) -> Command:
    """Raises ValueError if the words make no order. Whether it is legal is for the server."""
    legal = game.legal or Legal()
    word, *rest = line.lower().split() or [""]
    # Some maps number their territories. There the places must come first.
    named = rest[: _PLACES.get(word, 0)]
    named = named if set(named) <= set(game.board.ids) else []
    rest = rest[len(named) :]
    numbers = [int(part) for part in rest if part.isdecimal()]
    places = named + [territory_meant(part, game) for part in rest if not part.isdecimal()]

    def number(default: int) -> int:
        return numbers[0] if numbers else default

    match word, places:
        case _, [] if word in _PLAIN:
            return _PLAIN[word]
        case "auto", []:
            return commands.ComeBack() if legal.come_back else _adviser.act(game)
        case "place" | "p", [territory]:
            return commands.Place({territory: number(legal.place.troops if legal.place else 1)})
        case "attack" | "a" | "roll" | "r", [source, target]:
            return commands.Attack(source, target, blitz=word.startswith("a"))
        case "move", []:
            return commands.Occupy(number(legal.occupy_troops))
        case "fortify" | "f", [source, target]:
            return commands.Fortify(source, target, number(game.troops_on(source) - 1))
        case "defend", []:
            return commands.Defend(number(legal.defend_dice))
        case "claim", [territory]:
            return commands.Claim(territory)
        case "capital", [territory]:
            return commands.ChooseCapital(territory)
        case "trade" | "t", [] if not legal.trades:
            raise ValueError("You have no set to trade now.")
        case "trade" | "t", [] if not numbers:
            best = max(legal.trades, key=lambda trade: (trade.troops, len(trade.bonus_territories)))
            return commands.Trade(best.cards)
        case "trade" | "t", [] if 0 < numbers[0] <= len(legal.trades):
            return commands.Trade(legal.trades[numbers[0] - 1].cards)
    raise ValueError("That is no order. Type 'help' to see them.")


def territory_meant(typed: str, game: Game) -> str:
    """Each word may be cut short. The server suggests a name for what matches nothing."""
    words = re.split(r"[\s_-]+", typed.strip().lower())
    matches = [
        territory
        for territory in game.board.ids
        if len(parts := territory.split("_")) >= len(words)
        and all(part.startswith(word) for part, word in zip(parts, words, strict=False))
    ]
    if len(matches) > 1 and typed not in matches:
        raise ValueError(f"{typed!r} could be {' or '.join(matches)}.")
    return matches[0] if len(matches) == 1 else typed


def hint(game: Game) -> str:
    """What may be done now, read from `legal`."""
    legal = game.legal or Legal()
    choices = [
        (legal.come_back, "back (a bot is standing in for you)"),
        (legal.claim, "claim T"),
        (legal.capitals, "capital T"),
        *(
            (True, f"trade {number} ({', '.join(trade.cards)}: {trade.troops} troops)")
            for number, trade in enumerate(legal.trades, 1)
        ),
        (legal.place, f"place T [N] ({legal.place.troops if legal.place else 0} to place)"),
        (legal.attacks, "attack A B | roll A B | odds"),
        (legal.defend_dice, f"defend N (up to {legal.defend_dice})"),
        (game.phase is Phase.OCCUPY, f"move [N] (up to {legal.occupy_troops})"),
        (legal.fortifications, "fortify A B [N]"),
        (legal.end_attack, "stop"),
        (legal.end_turn, "end"),
    ]
    return " | ".join(text for possible, text in choices if possible)
