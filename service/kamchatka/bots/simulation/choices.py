"""A view's legal moves as a list of commands."""

from collections.abc import Iterable

from kamchatka.rules import Command, View
from kamchatka.rules import commands as cmd


def legal_commands(view: View) -> list[Command]:
    """Different commands, each of them legal, in an order that depends only on the view.

    Where any number of troops would do, it offers the fewest, half and all. Every attack is a
    blitz. The list is empty if the seat has nothing to do.
    """
    legal = view.legal
    if legal is None:
        return []
    commands: list[Command] = [cmd.Claim(territory) for territory in legal.claim]
    commands += [cmd.ChooseCapital(territory) for territory in legal.capitals]
    for trade in legal.trades:
        commands += [cmd.Trade(trade.cards, bonus) for bonus in trade.bonus_territories or ("",)]
    if place := legal.place:
        amounts = _amounts(1, place.troops)
        commands += [cmd.Place({t: troops}) for t in place.territories for troops in amounts]
    for reach in legal.attacks:
        commands += [cmd.Attack(s, t, blitz=True) for s in reach.sources for t in reach.targets]
    commands += [cmd.Defend(dice) for dice in range(1, legal.defend_dice + 1)]
    if legal.occupy_troops:
        commands += [cmd.Occupy(troops) for troops in _amounts(0, legal.occupy_troops)]
    for reach in legal.fortifications:
        for source in reach.sources:
            amounts = _amounts(1, view.troops_on(source) - 1)
            targets = [target for target in reach.targets if target != source]
            commands += [cmd.Fortify(source, t, troops) for t in targets for troops in amounts]
    if legal.end_attack:
        commands.append(cmd.EndAttack())
    if legal.end_turn:
        commands.append(cmd.EndTurn())
    if legal.come_back:
        commands.append(cmd.ComeBack())
    return commands


def _amounts(least: int, most: int) -> Iterable[int]:
    return dict.fromkeys((least, (most + 1) // 2, most)) if most >= least else ()
