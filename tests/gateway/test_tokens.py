"""A proxy in front may keep the Authorization header for its own password."""

import pytest

from tests.stack.rest import ME, refusal

PASSWORD = {"Authorization": "Basic ZGVuOnNlY3JldA=="}


@pytest.mark.parametrize("proxys", [{}, PASSWORD, {"Authorization": "Bearer the-proxys-own"}])
def test_the_token_can_travel_in_a_header_of_its_own(ada, stranger, proxys):
    game = ada.start(ME, ME, ME)
    headers = proxys | {"X-Kamchatka-Token": ada.token}
    assert stranger.ok("GET", "/v1/players/me", headers=headers)["player"]["name"] == "Ada"
    with stranger.watch(f"/v1/games/{game['id']}/stream?seat=2", headers=headers) as events:
        assert next(events)[1]["game"]["viewer_seat"] == 2


@pytest.mark.parametrize(
    ("headers", "reason"),
    [
        (PASSWORD, "TOKEN_REQUIRED"),
        ({"Authorization": "Bearer the-proxys-own", "X-Kamchatka-Token": ""}, "TOKEN_REQUIRED"),
        (PASSWORD | {"X-Kamchatka-Token": "wrong"}, "TOKEN_INVALID"),
        ({"X-Kamchatka-Token": "a" * 20_000}, "TOKEN_INVALID"),
    ],
)
def test_a_proxys_password_is_no_token_and_a_wrong_token_is_wrong(stranger, headers, reason):
    assert refusal(stranger.get("/v1/players/me", headers=headers)) == (401, reason)
