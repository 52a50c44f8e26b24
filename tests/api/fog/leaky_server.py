"""The `kamchatka` command with leaks planted in it, for the test of twins to find."""

from kamchatka import wire
from kamchatka.cli.main import main
from kamchatka.server.api import chat
from kamchatka.server.scheduler import notices
from kamchatka.server.store.snapshot import Snapshot


def revealing_summary(head):
    return wire.encode_summary(head.view(0, True), head.game_id, update_ms=head.time_ms)


def with_the_troops(head, kind, player_id, honest=notices._notification):
    notification = honest(head, kind, player_id)
    notification.names.append(str(sum(head.state.troops)))
    return notification


if __name__ == "__main__":
    Snapshot.summary = revealing_summary
    Snapshot.check_sight_seat = lambda head, seat: None
    chat._team_players = lambda state, seat: []
    notices._notification = with_the_troops
    main()
