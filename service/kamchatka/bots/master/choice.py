"""Choosing among a turn's plans, by looking through the replies where an elimination is near."""

from collections import Counter

from kamchatka.bots.master.effort import Effort
from kamchatka.bots.master.judge import Judge
from kamchatka.bots.master.plan import Plan
from kamchatka.bots.master.replies import after_replies
from kamchatka.bots.master.search import Search

# The replies' say. They miss what a quiet turn can do, which the model has seen.
_SAY = 0.65
# A plan whose chance is further behind the best is not looked into.
_MARGIN = 0.12
# So many of the plans that are looked into may make the same conquests.
_ALIKE = 3
_USUAL_SEATS = 4


def chosen(judge: Judge, search: Search, effort: Effort, plans: list[Plan]) -> Plan:
    """`plans` has the best first, by the model."""
    # The replies cost about as the square of the seats that make them.
    playing = sum(seat.can_win for seat in judge.view.seats)
    count = min(effort.answered, effort.answered * _USUAL_SEATS**2 // playing**2)
    finalists = [search.spent(plan) for plan in _finalists(plans, count)]
    endings = [search.ending_of(plan) for plan in finalists]
    if len(finalists) < 2 or not judge.is_tense(endings):
        return search.spent(plans[0])
    answered = after_replies(judge, endings, [plan.ending for plan in finalists])
    for plan, chance in zip(finalists, answered, strict=True):
        plan.ending += _SAY * (chance - plan.ending)
    return max(finalists, key=lambda plan: plan.worth)


def _finalists(plans: list[Plan], count: int) -> list[Plan]:
    """The best for each hand and set of survivors, then others that really differ."""
    close = [plan for plan in plans if plan.worth > plans[0].worth - _MARGIN]
    by_kind = {(p.position.sets_traded, p.earned, *p.position.cards): p for p in reversed(close)}
    leaders = sorted(by_kind.values(), key=lambda plan: -plan.worth)[: (count + 1) // 2]
    found: dict[tuple[int, ...], Plan] = {}
    alike: Counter[tuple[int, ...]] = Counter()
    for plan in leaders + close:
        if len(found) == count:
            break
        owners, troops = plan.position.owners, plan.position.troops
        conquests = (plan.start, *owners)
        # Armies of a few troops more or less play alike.
        layout = (*conquests, *[int(army / 4).bit_length() for army in troops])
        if layout not in found and alike[conquests] < _ALIKE:
            found[layout] = plan
            alike[conquests] += 1
    return list(found.values())
