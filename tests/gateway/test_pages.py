"""The app's files, and the headers that browsers act on."""

import re

import pytest

from tests.stack.rest import ME, Caller, refusal
from tests.stack.stack import Gateway

INDEX, SCRIPT = "<!doctype html><title>App</title>", "console.log('move');\n" * 200
FRIEND = "https://friend.example"


@pytest.fixture(scope="module")
def app_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "app"
    (folder / "assets").mkdir(parents=True)
    (folder / "index.html").write_text(INDEX)
    (folder / "manifest.webmanifest").write_text("{}")
    (folder / "assets/main-1a2b.js").write_text(SCRIPT)
    (folder.parent / "private.txt").write_text("not part of the app")
    return folder


@pytest.fixture(scope="module")
def browser(stack, app_dir):
    flags = ("--app-dir", app_dir, "--cors-origin", "HTTPS://Friend.example:443/")
    with Gateway(app_dir.parent, stack.grpc, *flags) as gateway, Caller(gateway.url) as caller:
        yield caller


@pytest.mark.parametrize("path", ["/", "/new", "/g/7KQ2M9XW4T", "/g/7KQ2M9XW4T/replay?move=3"])
def test_the_apps_routes_get_its_page_under_a_strict_policy(browser, path):
    reply = browser.get(path)
    assert (reply.text, reply.headers["Cache-Control"]) == (INDEX, "no-cache")
    policy = reply.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert reply.headers["Referrer-Policy"] == "no-referrer"


def test_an_invitation_has_a_preview_that_owes_nothing_to_the_request_or_the_players(stranger, ada):
    game_id = ada.start(ME, ME, ME)["id"]
    page = stranger.get(f"/g/{game_id}", headers={"Host": "other.example"}).text
    preview = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', page))
    assert preview["title"] == "Join my game of Kamchatka"
    public_url = stranger.get("/v1/server").json()["public_url"]
    assert preview["image"].startswith(f"{public_url}/")
    picture = stranger.get(preview["image"].removeprefix(public_url))
    assert picture.headers["Content-Type"] == "image/png"
    assert stranger.get('/g/"><b>').text == page
    assert "move by move" in stranger.get(f"/g/{game_id}/replay?move=3").text
    assert "with the coach" in stranger.get(f"/g/{game_id}/review?seat=1").text
    assert "og:" not in stranger.get("/settings").text


def test_a_hashed_file_is_compressed_and_cached_for_ever(browser):
    reply = browser.get("/assets/main-1a2b.js")
    assert (reply.text, reply.headers["Content-Encoding"]) == (SCRIPT, "gzip")
    assert reply.headers["Content-Type"].startswith("text/javascript")
    assert "immutable" in reply.headers["Cache-Control"]
    assert reply.headers["Content-Security-Policy"] == "default-src 'none'"
    assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_only_a_games_page_preloads_the_games_code(stranger):
    links = re.findall(r'preload"[^>]* href="([^"]+)"', stranger.get("/g/7KQ2M9XW4T").text)
    assert any("GameScreen" in link for link in links)
    assert {stranger.get(link).status_code for link in links} == {200}
    assert "GameScreen" not in stranger.get("/").text + stranger.get("/g/7KQ2M9XW4T/table").text


def test_any_other_file_is_sent_again_only_when_it_has_changed(browser, app_dir):
    first = browser.get("/manifest.webmanifest")
    assert first.headers["Content-Type"] == "application/manifest+json"
    known = {"If-None-Match": first.headers["ETag"]}
    assert browser.get("/manifest.webmanifest", headers=known).status_code == 304
    (app_dir / "manifest.webmanifest").write_text('{"name": "New"}')
    assert browser.get("/manifest.webmanifest", headers=known).json() == {"name": "New"}


@pytest.mark.parametrize(
    "path", ["/assets/gone.js", "/assets/", "/favicon.ico", "/%2e%2e/private.txt", "/a%00.js"]
)
def test_a_file_that_the_app_lacks_is_not_found(browser, path):
    assert refusal(browser.get(path)) == (404, "ROUTE_NOT_FOUND")


def test_a_configured_origin_may_call_and_read_refusals_and_streams(browser, ada):
    stream = f"/v1/games/{ada.start(ME, ME, ME)['id']}/stream"
    asking = {"Origin": FRIEND, "Access-Control-Request-Method": "GET"}
    preflight = browser.options(stream, headers=asking)
    assert preflight.is_success
    assert "Last-Event-ID" in preflight.headers["Access-Control-Allow-Headers"]
    for path in (stream, "/v1/players/me", "/v1/server"):
        with browser.stream("GET", path, headers={"Origin": FRIEND}) as reply:
            assert reply.headers["Access-Control-Allow-Origin"] == FRIEND


def test_no_other_origin_may(browser, stranger):
    for caller, origin in ((browser, "https://friend.example.org"), (stranger, FRIEND)):
        reply = caller.get("/v1/server", headers={"Origin": origin})
        assert "Access-Control-Allow-Origin" not in reply.headers
