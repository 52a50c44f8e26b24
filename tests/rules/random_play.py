"""A player that knows only `legal`."""

from kamchatka.rules import commands as cmd


def random_command(view, rng):
    """A legal command, keen enough on attacking that games end."""
    legal = view.legal
    if legal.come_back:
        return cmd.ComeBack()
    if legal.claim:
        return cmd.Claim(rng.choice(legal.claim))
    if legal.capitals:
        return cmd.ChooseCapital(rng.choice(legal.capitals))
    if legal.trades and (not legal.place or rng.random() < 0.7):
        trade = rng.choice(legal.trades)
        return cmd.Trade(trade.cards, rng.choice(("", *trade.bonus_territories)))
    if legal.place:
        fronts = [t for t in legal.place.territories if view.enemies_of(t)]
        troops = rng.choice((1, legal.place.troops, legal.place.troops))
        return cmd.Place({rng.choice(fronts or legal.place.territories): troops})
    if legal.defend_dice:
        return cmd.Defend(rng.randint(1, legal.defend_dice))
    if legal.occupy_troops:
        return cmd.Occupy(rng.choice((0, legal.occupy_troops, legal.occupy_troops)))
    attacks = [
        (source, target)
        for source, target in pairs(legal.attacks)
        if view.troops_on(source) > view.troops_on(target)
    ]
    if attacks and rng.random() < 0.95:
        return cmd.Attack(*rng.choice(attacks), blitz=rng.random() < 0.7)
    if legal.end_attack and rng.random() < 0.7:
        return cmd.EndAttack()
    if legal.fortifications:
        source, target = rng.choice(pairs(legal.fortifications))
        return cmd.Fortify(source, target, rng.randint(1, view.troops_on(source) - 1))
    return cmd.EndTurn()


def random_options(option, setup, rng):
    """Fog, teams and a win by share, as far as they go with a `ModeOption` and a setup."""
    side = rng.choice(option.sides)
    return {
        "fog": setup in option.fog_setups and rng.random() < 0.5,
        "team_size": side.team_size,
        "win_percent": rng.choice((0, side.least_win_percent)),
    }


def pairs(reaches):
    return [(s, t) for reach in reaches for s in reach.sources for t in reach.targets if s != t]
