"""Play in a terminal: `python -m examples.terminal`."""

import argparse
import getpass
import sys
from contextlib import suppress
from itertools import product

from rich.console import Console
from rich.text import Text

from examples.terminal.orders import HELP, hint, read_order, territory_meant
from examples.terminal.screen import board_table, narrate, seat_name, seats_table, territory_table
from kamchatka.client import Client, Game, Refusal, StaleVersion
from kamchatka.rules import Mode, Phase, Rules, Setup

with suppress(ImportError):
    import readline  # noqa: F401  Gives input() a history and line editing.

# Names and chat are other people's text, and must never be read as markup.
console = Console(markup=False, highlight=False, emoji=False)


def arguments() -> argparse.Namespace:
    modes = [mode.name.lower() for mode in Mode if mode]
    parser = argparse.ArgumentParser(description="Play a game of Kamchatka in the terminal.")
    parser.add_argument("--server", default="localhost:50051", help="the gRPC address")
    parser.add_argument("--name", default=getpass.getuser())
    parser.add_argument("--join", metavar="CODE", help="a friend's game: its code or link")
    parser.add_argument("--against", default="easy,normal", help="bots' levels, or 'open' seats")
    parser.add_argument("--mode", choices=modes)
    parser.add_argument("--rounds", type=int, default=0, help="score the game after so many")
    parser.add_argument("--key", help="the recovery key of an earlier run, to play on")
    return parser.parse_args()


def sit_down(client: Client, options: argparse.Namespace) -> Game:
    if options.key:
        client.sign_in(options.key, device_name="Terminal")
    else:
        client.create_player(options.name, program=False, device_name="Terminal")
    if options.join:
        game = client.get_game(options.join)
        return game if game.viewer_seat else client.join_game(game)
    mode = Mode[options.mode.upper()] if options.mode else Mode.UNSPECIFIED
    rules = Rules(mode, Setup.AUTOMATIC, round_limit=options.rounds)
    return client.create_game(["me", *options.against.split(",")], rules)


def play(client: Client, game: Game) -> None:
    """Tells each move as it comes, and asks for an order whenever the game waits for one."""
    hosting = game.host_player_id == game.me.player_id
    drawn = None
    for update in client.watch_game(game):
        game = update.game
        for move in update.moves:
            for line in narrate(move, game):
                console.print(line)
        for message in update.chat:
            console.print(Text.assemble((f"{message.name}: ", "bold"), (message.text, "italic")))
        if game.phase is Phase.LOBBY:
            if hosting and all(seat.player_id or seat.bot for seat in game.seats):
                with suppress(Refusal):
                    client.start_game(game)
        elif game.legal and (game.my_move or game.legal.come_back):
            if client.get_game(game).version > game.version:
                continue
            if drawn != (game.round, game.turn_seat):
                drawn = game.round, game.turn_seat
                console.print(board_table(game), seats_table(game))
            ask(client, game)
    console.print(board_table(game))
    winners = Text(" and ").join(seat_name(game, number) for number in game.winners)
    console.print(Text.assemble(winners, " won.") if winners else "The game was called off.")


def ask(client: Client, game: Game) -> None:
    """Returns once a move has been made, or the game has moved on."""
    console.print(hint(game), style="dim")
    while True:
        line = input("> ").strip()
        word, _, rest = line.partition(" ")
        word = word.lower()
        try:
            if word in ("map", "m"):
                console.print(board_table(game), seats_table(game))
            elif word == "near":
                around = game.neighbors_of(territory_meant(rest, game))
                console.print(territory_table(game, "", around))
            elif word == "odds":
                show_odds(client, game)
            elif word == "say":
                client.send_chat(game, rest)
            elif word in ("help", "?"):
                console.print(HELP)
            elif word == "quit":
                raise EOFError
            else:
                client.play(game, read_order(line, game))
                return
        except StaleVersion:
            return
        except (Refusal, ValueError) as problem:
            console.print(str(problem), style="red")


def show_odds(client: Client, game: Game) -> None:
    """The ten best attacks, each fought to its end."""
    troops = game.troops_on
    odds = [
        (client.get_odds(troops(source) - 1, troops(target)).win_chance, source, target)
        for reach in (game.legal.attacks if game.legal else ())
        for source, target in product(reach.sources, reach.targets)
    ]
    for chance, source, target in sorted(odds, reverse=True)[:10]:
        console.print(f"{chance:4.0%}  {source} ({troops(source)}) > {target} ({troops(target)})")
    if not odds:
        console.print("No attack is open now.")


def main() -> None:
    options = arguments()
    with Client(options.server) as client:
        game = sit_down(client, options)
        key = options.key or client.create_recovery_key()
        link = f"{client.get_server().public_url}/g/{game.id}"
        console.print(f"Game {game.id}, at {link}. Type 'help' for the orders.")
        try:
            play(client, game)
        except (EOFError, KeyboardInterrupt):
            console.print(f"\nTo play on, add: --join {game.id} --key {key}", soft_wrap=True)


if __name__ == "__main__":
    try:
        main()
    except Refusal as refusal:
        sys.exit(refusal.detail)
