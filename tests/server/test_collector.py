import pytest

from kamchatka.collector import is_full_pass_due


@pytest.mark.parametrize(
    ("growth", "share_of_a_core", "seconds", "due"),
    [
        (1.9, 0, 10**6, False),
        (2.1, 0, 1, True),
        (7, 0.5, 60, False),
        (9, 0.5, 60, True),
        (2.1, 0.5, 4000, True),
    ],
)
def test_a_busy_process_puts_a_full_pass_off_but_not_for_ever(
    growth, share_of_a_core, seconds, due
):
    assert is_full_pass_due(growth, share_of_a_core, seconds) == due
