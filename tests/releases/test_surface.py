from pathlib import Path

from tests.releases.surface import surface


def test_every_released_route_metadata_key_command_and_flag_is_kept():
    files = Path(__file__).parent.glob("surface-*.txt")
    promised = {line for file in files for line in file.read_text().splitlines()}
    assert "kamchatka serve --port VALUE" in promised
    assert promised - set(surface()) == set()
