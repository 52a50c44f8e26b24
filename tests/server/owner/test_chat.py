"""Muting, reporting, and removing a message."""

from tests.server.owner.club import as_owner
from tests.server.rpcs import first_with, open_table, refused


def heard(player, game_id):
    return [message.text for message in player.ListChat(game_id=game_id).messages]


def reports_of(club, game_id):
    return [r for r in club.admin.ListReports(page_size=500).reports if r.game_id == game_id]


def test_a_muted_player_is_silent_on_every_device_and_for_nobody_else(club):
    ann, loud, cy = club.members(3)
    game_id = open_table(ann, loud, cy)
    tablet = ann.sign_in(ann.CreateTransferCode().code)
    stream = tablet.WatchGame(game_id=game_id)
    next(stream)
    ann.MutePlayer(player_id=loud.id)
    loud.SendChat(game_id=game_id, text="Noise")
    loud.SendChat(game_id=game_id, text="Psst", to_player_id=ann.id)
    cy.SendChat(game_id=game_id, text="Hello")
    assert [said.text for said in first_with(stream, lambda news: news.chat).chat] == ["Hello"]
    stream.cancel()
    assert (heard(tablet, game_id), heard(cy, game_id)) == (["Hello"], ["Noise", "Hello"])
    assert [player.id for player in tablet.ListMutedPlayers().players] == [loud.id]
    tablet.UnmutePlayer(player_id=loud.id)
    assert heard(ann, game_id) == ["Noise", "Psst", "Hello"]
    with refused("INVALID_FIELD"):
        ann.MutePlayer(player_id=ann.id)


def test_a_reported_message_is_dismissed_or_removed_for_everyone(club):
    ann, rude, cy = club.members(3)
    game = {"game_id": open_table(ann, rude, cy)}
    mild, bad = (rude.SendChat(**game, text=t, request_id=t).message for t in ("Mild", "Bad"))
    for reporter, said in ((ann, bad), (ann, bad), (cy, bad), (cy, mild)):
        reporter.ReportMessage(**game, message_id=said.id)
    found = [(r.message, {p.id for p in r.reporters}) for r in reports_of(club, **game)]
    assert found == [(mild, {cy.id}), (bad, {ann.id, cy.id})]
    first = club.admin.ListReports(page_size=1)
    rest = club.admin.ListReports(page_token=first.next_page_token)
    assert [*first.reports, *rest.reports] == list(club.admin.ListReports().reports)

    stream = ann.WatchGame(**game)
    first_with(stream, lambda news: 1 in news.presence.seats)
    club.admin.DismissReport(**game, message_id=mild.id)
    club.admin.RemoveMessage(**game, message_id=bad.id)
    assert first_with(stream, lambda news: news.removed_chat_ids).removed_chat_ids == [bad.id]
    stream.cancel()
    assert (heard(rude, **game), reports_of(club, **game)) == (["Mild"], [])
    assert club.last_act().player.id == rude.id
    with refused("MESSAGE_NOT_FOUND"):
        rude.SendChat(**game, text="Bad", request_id="Bad")


def test_a_reported_whisper_is_kept_from_an_admin_until_its_own_game_has_ended(club):
    ann, bo, outsider = club.members(3)
    game = {"game_id": open_table(ann, bo, club.admin)}
    whisper = {"message_id": ann.SendChat(**game, text="At dawn", to_player_id=bo.id).message.id}
    with refused("MESSAGE_NOT_FOUND"):
        outsider.ReportMessage(**game, **whisper)
    bo.ReportMessage(**game, **whisper)
    assert reports_of(club, **game) == []
    with refused("MESSAGE_NOT_FOUND"):
        club.admin.RemoveMessage(**game, **whisper)
    club.admin.EndGame(**game)
    assert [report.message.text for report in reports_of(club, **game)] == ["At dawn"]


def test_what_is_kept_of_a_player_can_be_read_and_forgotten(club):
    ann, bo = club.member("Forgotten"), club.member()
    game = {"game_id": open_table(ann, bo)}
    said = bo.SendChat(**game, text="Hello").message
    ann.ReportMessage(**game, message_id=said.id)
    ann.MutePlayer(player_id=bo.id)
    club.admin.SeatStandIn(**game, seat=1)
    data = as_owner(club.stack.redis.url, lambda controls: controls.data_of(ann.id))
    assert data["muted_player_ids"] == [bo.id]
    assert data["reports"] == [game | {"message_id": said.id}]
    assert [(act["kind"], "admin" in act) for act in data["acts"]] == [("ACT_KIND_STAND_IN", False)]
    for _ in range(2):
        as_owner(club.stack.redis.url, lambda controls: controls.forget(ann.id))
    assert not (reports_of(club, **game) or ann.ListMutedPlayers().players)
    assert not club.admin.ListAllPlayers(name="Forgotten").players
    # The player itself is still there, and the next comparison with the index would list it again.
    ann.UpdatePlayer(name="Remembered")
