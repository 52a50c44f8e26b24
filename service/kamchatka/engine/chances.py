"""The replay's model of who will win, for any view."""

from dataclasses import replace

from kamchatka.bots.fog import fill_fog
from kamchatka.rules import Phase, View
from kamchatka.rules.seats import side_of


def win_chances(view: View) -> list[float]:
    """Each seat's chance if all play equally well, in seat order. They add up to 1.

    Allies have equal parts of their side's chance. Before the first turn, all sides are even.
    """
    # Imported here, so that a bot which never asks does not load numpy.
    from kamchatka.analysis import chances

    if view.phase <= Phase.LOBBY:
        raise ValueError("The game has not started, so nobody has a chance yet.")
    if view.phase is Phase.FINISHED:
        return chances.win_chances(view)
    if not view.round:
        sides = {side_of(view.seats, seat.number) for seat in view.seats if seat.can_win}
        return chances.parts_of(view, [seat.can_win / len(sides) for seat in view.seats])
    return chances.win_chances(_at_start_of_turn(fill_fog(view)))


def _at_start_of_turn(view: View) -> View:
    """The model knows no other moment. A turn whose troops are placed is taken to be over."""
    if view.phase is Phase.REINFORCE:
        return view
    round_ = view.round
    for seat in view.seats[view.turn_seat :] + view.seats[: view.turn_seat]:
        round_ += seat.number == view.first_seat
        if seat.can_win:
            break
    if 0 < (view.last_round or view.rules.round_limit) < round_:
        # No turn follows the last.
        return replace(view, phase=Phase.REINFORCE)
    return replace(view, phase=Phase.REINFORCE, turn_seat=seat.number, round=round_)
