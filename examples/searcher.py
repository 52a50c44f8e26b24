from kamchatka.bots import Bot, make_bot
from kamchatka.engine import Simulation, legal_commands
from kamchatka.rules import Command, Phase, View
from kamchatka.rules.commands import Attack, Place

MOST_COMMANDS = 10
TRIALS = 8
INCOME_WORTH = 8


class Searcher(Bot):
    """Tries each command, lets the easy bot finish the turn, and plays what came out best."""

    def act(self, view: View) -> Command:
        easy = make_bot("easy", self.random.getrandbits(32))
        if view.phase not in (Phase.REINFORCE, Phase.ATTACK, Phase.OCCUPY):
            return easy.act(view)
        commands = [c for c in legal_commands(view) if is_worth_trying(view, c)]
        tried = self.random.sample(commands, min(len(commands), MOST_COMMANDS))
        commands = list(dict.fromkeys([easy.act(view), *tried]))
        guesses = [Simulation.from_view(view, self.random) for _ in range(TRIALS)]
        seeds = [self.random.getrandbits(32) for _ in guesses]

        def merit(command: Command) -> float:
            # Every command meets the same guesses and dice, so that luck does not choose.
            games = [guess.copy(seed) for guess, seed in zip(guesses, seeds, strict=True)]
            return sum(outcome(game, view.viewer_seat, command, easy) for game in games)

        return max(commands, key=merit) if len(commands) > 1 else commands[0]


def is_worth_trying(view: View, command: Command) -> bool:
    """Attack only the weaker, and put new troops at the front, all in one place."""
    if isinstance(command, Attack):
        return view.troops_on(command.source) > view.troops_on(command.target) + 1
    if not isinstance(command, Place):
        return True
    ((territory, troops),) = command.troops.items()
    return troops == view.me.reserve and bool(view.enemies_of(territory))


def outcome(game: Simulation, me: int, command: Command, easy: Bot) -> float:
    """Our share of the table's strength when the turn is over."""
    game.play(me, command)
    while (seen := game.view(me)).turn_seat == me:
        seat = game.waiting_for[0]
        game.play(seat, easy.act(seen if seat == me else game.view(seat)))
    seen = game.view(me, reveal=True)
    strength = [0, *(INCOME_WORTH * seat.income + 2 * seat.card_count for seat in seen.seats)]
    for owner, troops in zip(seen.owners, seen.troops, strict=True):
        strength[owner] += troops
    ours = sum(strength[seat] for seat in (me, *seen.allies_of(me)))
    return float(me in game.winners) if game.finished else ours / sum(strength)
