"""Which commands belong to which phase of a turn."""

from collections.abc import Callable
from typing import Any

from kamchatka.rules import commands as cmd
from kamchatka.rules.decision import Decision
from kamchatka.rules.phase import Phase
from kamchatka.rules.state import State
from kamchatka.rules.turn import battle, fortify, reinforce

Play = Callable[[Decision, State, int, Any], None]

IN_TURN: dict[tuple[type, Phase], Play] = {
    (cmd.Trade, Phase.REINFORCE): reinforce.trade,
    (cmd.Place, Phase.REINFORCE): reinforce.place,
    (cmd.Attack, Phase.ATTACK): battle.attack,
    (cmd.EndAttack, Phase.ATTACK): battle.end_attack,
    (cmd.EndTurn, Phase.ATTACK): fortify.end_turn,
    (cmd.Defend, Phase.DEFEND): battle.defend,
    (cmd.Occupy, Phase.OCCUPY): battle.occupy,
    (cmd.Fortify, Phase.FORTIFY): fortify.fortify,
    (cmd.EndTurn, Phase.FORTIFY): fortify.end_turn,
}
