import pytest

from tests.reviews import add


@pytest.fixture
def first(db):
    return add()
