"""The code in the docs for programmers runs, the reference is current, and links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from kamchatka.client import Client
from kamchatka.rules import Rules, Setup
from tests.api.callers import METHODS
from tests.stack.process import KAMCHATKA, clean_environment

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.fixture
def run(tmp_path, stack):
    """Runs a command in a folder that holds the quick start's bot."""
    (tmp_path / "greedy.py").write_text(blocks("quickstart.md", "python")[0])
    env = clean_environment({"KAMCHATKA_SERVER": stack.grpc, "XDG_STATE_HOME": str(tmp_path)})

    def start(*command):
        words = [word.replace("localhost:50051", stack.grpc) for word in command]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(words, cwd=tmp_path, env=env, text=True, **pipes)

    return start


def output_of(process):
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    assert "Traceback" not in errors
    return output


def test_the_quick_start_works_as_written(stack, run):
    bot, script = blocks("quickstart.md", "python")
    assert (ROOT / "examples/greedy.py").read_text() == bot
    _, arena, join = (shlex.split(block)[1:] for block in blocks("quickstart.md", "sh"))
    assert "greedy:Greedy" in output_of(run(*KAMCHATKA, *arena))

    with Client(stack.grpc) as host:
        host.create_player("Host")
        game = host.create_game(["open", "easy"], Rules(setup=Setup.AUTOMATIC, round_limit=2))
        seated = run(*KAMCHATKA, *(game.id if word == "CODE" else word for word in join))
        assert "Greedy has a seat" in seated.stdout.readline()
        host.start_game(game)
        assert "Winner" in output_of(seated)

    output = output_of(run(sys.executable, "-c", script))
    assert re.search(r"TROOPS_TO_PLACE .*\n\w+ now has \d+\nWinner: ", output)


def test_the_examples_of_the_clients_manual_run(run):
    connecting, series = (run(sys.executable, "-c", code) for code in blocks("client.md", "python"))
    assert output_of(connecting) == "Ada\n"
    assert len(output_of(series).splitlines()) == 5


def test_the_reference_is_current_and_has_every_call():
    script = ROOT / "scripts/generate_api_reference.py"
    subprocess.run([sys.executable, script, "--check"], check=True)
    page = (ROOT / "docs/api.md").read_text()
    assert [name for name in METHODS if f"| `{name}` |" not in page] == []
    headings = {heading.lower() for heading in re.findall(r"^### (\w+)$", page, re.MULTILINE)}
    assert set(re.findall(r"\]\(#(\w+)\)", page)) <= headings


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_picture_leads_to_a_file_and_a_heading():
    broken = []
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text()):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
