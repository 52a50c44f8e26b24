"""The fortifications that are worth a thought in a position."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from kamchatka.bots.sides import friends_of
from kamchatka.rules import FortifyRule, View
from kamchatka.rules.board import mask_of, members

March = tuple[int, int, int]
"""From where, to where, and how many troops."""

_SOURCES, _TARGETS = 4, 9


def marches_in(
    view: View, owners: Sequence[int], troops: Sequence[float], garrison: int
) -> Iterator[March]:
    board, me = view.board, view.viewer_seat
    friends = friends_of(view, me)
    held = mask_of([t for t, owner in enumerate(owners) if owner == me])
    foes = mask_of([t for t, owner in enumerate(owners) if owner not in friends])
    front = {t for t in members(held) if (board.neighbor_masks[t] | board.attacker_masks[t]) & foes}
    is_chain = view.rules.fortify is not FortifyRule.ADJACENT

    def reach(source: int) -> list[int]:
        mask = board.chain(source, held) if is_chain else board.neighbor_masks[source] & held
        return [t for t in members(mask) if t != source and (t in front or troops[t] < garrison)]

    armies = [
        t for t in members(held) if troops[t] >= garrison + 1 and board.neighbor_masks[t] & held
    ]
    for source in nlargest(_SOURCES, armies, key=lambda t: troops[t] * (1 + (t not in front))):
        spare = int(troops[source]) - garrison
        counts = {spare, spare // 2} if spare > 5 else {spare}
        for target in nlargest(_TARGETS, reach(source), key=troops.__getitem__):
            yield from ((source, target, count) for count in sorted(counts))
