import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from kamchatka.server.players import vapid
from kamchatka.server.players.vapid import NO_CONTACT, Tokens, contact_for
from tests.server.push_service import claims_of

HOUR = 3600
SITE = "https://games.example.org"
KEY, OTHER_KEY = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))


@pytest.mark.parametrize(
    ("typed", "contact"),
    [
        ("me@example.org", "mailto:me@example.org"),
        ("mailto:me+risk@example.org", "mailto:me+risk@example.org"),
        (" MAILTO: <Me@Example.ORG> ", "mailto:Me@example.org"),
        ("me@blåbær.no", "mailto:me@xn--blbr-roah.no"),
        ("https://example.org/@me", "https://example.org/@me"),
        ("http://example.org", "https://example.org"),
        ("example.org", "https://example.org"),
    ],
)
def test_a_contact_is_written_as_push_services_want_it(typed, contact, caplog):
    assert contact_for(typed, SITE) == contact
    assert not caplog.records


@pytest.mark.parametrize(
    "typed", ["me@localhost", "mailto:me@pi.local", "https://192.168.1.20", "Ada L", "@a.org", ".."]
)
def test_a_contact_that_apple_refuses_gives_way_with_a_warning(typed, caplog):
    assert contact_for(typed, f"{SITE}:8443") == SITE
    assert "--push-contact" in caplog.text


@pytest.mark.parametrize(
    "host", ["", "localhost:80", "pi", "pi.local.", "pi.home.arpa", "192.168.1.20", "[fd00::1]"]
)
def test_an_address_at_home_is_never_the_contact(host, caplog):
    assert contact_for("", f"https://{host}") == NO_CONTACT
    assert not caplog.records


def test_a_token_is_kept_for_over_an_hour_and_is_valid_however_the_clock_steps(monkeypatch):
    tokens, start = Tokens(SITE), 1_800_000_000

    def at(hours):
        monkeypatch.setattr(vapid, "time", lambda: start + hours * HOUR)
        return tokens.authorization(KEY, "https://push.example")

    assert claims_of(first := at(0))["exp"] == start + 12 * HOUR
    assert at(1.1) == at(-0.1) == first
    for hours in (1.9, 3, 13, 500, 480, -30, -31.9):
        assert 10 <= (claims_of(at(hours))["exp"] - start) / HOUR - hours <= 14


def test_each_service_and_each_key_has_a_token_of_its_own():
    tokens = Tokens(SITE)
    for origin in ("https://one.example", "https://two.example"):
        assert claims_of(tokens.authorization(KEY, origin))["aud"] == origin
        assert tokens.authorization(KEY, origin) != tokens.authorization(OTHER_KEY, origin)
