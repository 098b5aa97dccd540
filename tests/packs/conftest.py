import pytest

from tests.packs.team import Team


@pytest.fixture
def team(db):
    return Team()
