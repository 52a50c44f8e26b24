"""Where an ally needs help, and where it needs room."""

from collections.abc import Iterator

from kamchatka.bots.aims import capitals_of, is_near_share
from kamchatka.bots.geography import regions_of
from kamchatka.bots.sides import foes_of, friends_of, held_by, rivals_of, threats_to
from kamchatka.rules import View

# An army of this size is worth keeping a way open for.
_STACK = 8
# From this round on nothing is left to an ally, so that no game stands still.
_IMPATIENT_ROUND = 30


def posts_of_allies(view: View) -> list[int]:
    """The capitals that they hold and the gates of their continents, where a foe can attack."""
    if not (allies := view.allies_of(view.viewer_seat)):
        return []
    posts = {t for t in capitals_of(view) if view.owners[t] in allies}
    for region in regions_of(view.board):
        if region.holder(view) in allies:
            posts.update(region.gates)
    return [t for t in sorted(posts) if threats_to(view, t)]


def threats_to_allies(view: View) -> set[int]:
    """The rivals' armies that outnumber an ally's post beside them."""
    posts = posts_of_allies(view)
    rivals = rivals_of(view) if posts else []
    return {
        threat
        for post in posts
        for threat in threats_to(view, post)
        if view.owners[threat] in rivals and view.troops[threat] > view.troops[post]
    }


def left_to_allies(view: View) -> set[int]:
    """What an ally needs for a continent, and the last way out for one of its large armies.

    Nothing is left to it when the game is about to be decided, and neither is a capital.
    """
    allies = view.allies_of(view.viewer_seat)
    last_round = view.last_round or view.rules.round_limit or _IMPATIENT_ROUND
    if not allies or view.round >= min(last_round, _IMPATIENT_ROUND):
        return set()
    if is_near_share(view, view.viewer_seat):
        return set()
    left = {t for ally in allies for t in (*_for_continents(view, ally), *_ways_out(view, ally))}
    # Nor is a seat's last territory, which brings its cards.
    return {t for t in left if view.owners.count(view.owners[t]) > 1} - set(capitals_of(view))


def _for_continents(view: View, ally: int) -> Iterator[int]:
    """Of those that it has half of and the troops to finish, with no other friend in the way."""
    owners, troops, friends = view.owners, view.troops, friends_of(view, ally)
    for region in regions_of(view.board):
        lacking = [t for t in region.territories if owners[t] != ally]
        if not region.bonus or 2 * len(lacking) > len(region.territories):
            continue
        bases = {n for t in lacking for n in view.board.attackers[t] if owners[n] == ally}
        if bases and not any(owners[t] in friends for t in lacking):
            force = view.seats[ally - 1].income + sum([troops[t] - 1 for t in bases])
            if force > sum([troops[t] for t in lacking]):
                yield from lacking


def _ways_out(view: View, ally: int) -> Iterator[int]:
    for territory in held_by(view, ally):
        if (army := view.troops[territory]) >= _STACK:
            foes = foes_of(view, territory)
            if len(foes) == 1 and army > view.troops[foes[0]] + 1:
                yield foes[0]
