"""Which commands belong to which phase."""

from collections.abc import Callable
from typing import Any

from kamchatka.rules import commands as cmd
from kamchatka.rules.decision import Decision
from kamchatka.rules.opening import setup
from kamchatka.rules.phase import Phase
from kamchatka.rules.state import State
from kamchatka.rules.table import absence
from kamchatka.rules.turn import battle, fortify, reinforce

Play = Callable[[Decision, State, int, Any], None]

# For a seat that the game is waiting for; AutoSetup alone need not wait.
PLAYS: dict[tuple[type, Phase], Play] = {
    (cmd.Claim, Phase.CLAIM): setup.claim,
    (cmd.AutoSetup, Phase.CLAIM): setup.delegate,
    (cmd.Place, Phase.DEPLOY): setup.deploy,
    (cmd.AutoSetup, Phase.DEPLOY): setup.delegate,
    (cmd.ChooseCapital, Phase.CHOOSE_CAPITAL): setup.choose_capital,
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

AT_ANY_TIME: dict[type, Play] = {
    cmd.SetDefense: absence.set_defense,
    cmd.Resign: absence.resign,
    cmd.StepAway: absence.step_away,
    cmd.ComeBack: absence.come_back,
    cmd.VoteAway: absence.vote_away,
    cmd.VoteEnd: absence.vote_end,
}
