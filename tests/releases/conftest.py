import pytest

from tests.releases.release import RELEASE_1, installed


@pytest.fixture(scope="session")
def release_1():
    return installed(RELEASE_1)
