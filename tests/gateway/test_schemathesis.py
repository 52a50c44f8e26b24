"""Requests generated from the OpenAPI document, seeded, against a gateway with real games."""

import json
import subprocess
import sys

import pytest

from tests.stack.rest import BOT, ME, OPEN, Caller

# Neither can hold here. No schema says which territories exist or whose turn it is, so valid
# requests are refused; and proto3 JSON allows null and numbers in strings, so "invalid" ones pass.
NOT_CHECKED = "positive_data_acceptance,negative_data_rejection"
# Their answers never end. test_streams.py has their bad input.
ENDLESS = "^Watch"
CONFIG = """
headers = {{ Authorization = "Bearer {token}" }}

[dictionaries.games]
values = {games}

[parameters]
"path.game_id" = {{ dictionary = "games", probability = 0.9 }}

# It reuses the ids and codes that it sees, and would sign its own device out.
[[operations]]
include-operation-id-regex = "RevokeDevice|CreateRecoveryKey|CreateTransferCode"
headers = {{ Authorization = "Bearer {spare_token}" }}

[[operations]]
include-operation-id = "DeletePlayer"
headers = {{ Authorization = "Bearer {doomed_token}" }}
"""


@pytest.mark.parametrize(
    ("phases", "examples"),
    [("examples,fuzzing", 4), pytest.param("coverage,fuzzing", 60, marks=pytest.mark.long)],
)
def test_schemathesis_finds_nothing(own_stack, tmp_path, phases, examples):
    # A generated subscription can then name no real push service.
    url = own_stack.add_gateway(
        own_stack.add_server("--no-rate-limits", "--push-service", "http://127.0.0.1:9")
    ).url
    with Caller(url) as ada:
        ada.sign_up()
        games = [ada.create(ME, OPEN, BOT), ada.start(ME, BOT, BOT), ada.finished_game()]
        ids = json.dumps([game["id"] for game in games])
        spare, doomed = (ada.ok("POST", "/v1/players", {"name": n})["token"] for n in ("Bo", "Cy"))
        config = CONFIG.format(games=ids, token=ada.token, spare_token=spare, doomed_token=doomed)
        (tmp_path / "schemathesis.toml").write_text(config)
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json"),
            *("--seed", "1", "--max-examples", str(examples), "--phases", phases),
            *("--checks", "all", "--exclude-checks", NOT_CHECKED),
            *("--exclude-operation-id-regex", ENDLESS),
            *("--request-timeout", "60"),
            *("--generation-database", "none", "--suppress-health-check", "all"),
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        print(done.stdout, done.stderr)
        assert done.returncode == 0
        assert any(ada.game(game["id"])["version"] > game["version"] for game in games)
