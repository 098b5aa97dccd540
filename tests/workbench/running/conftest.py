"""Fixtures for tests that run the workbench in processes of its own."""

import os
from contextlib import ExitStack
from itertools import count

import pytest

from tests.processes import Installation
from tests.services import postgresql, unavailable


@pytest.fixture(scope="session")
def postgresql_server():
    """The server that the whole suite runs on, if it does, or one started for the purpose."""
    if url := os.environ.get("TEST_DATABASE_URL"):
        yield url
        return
    if not postgresql.programs():
        unavailable(postgresql.MISSING)
    with postgresql.running() as url:
        yield url


@pytest.fixture
def install(tmp_path, request):
    """Makes an installation that is not set up yet, on "sqlite" or "postgresql"."""
    numbers = count(1)
    with ExitStack() as databases:

        def make(database="sqlite", **environment):
            if database == "postgresql":
                server = request.getfixturevalue("postgresql_server")
                environment["DATABASE_URL"] = databases.enter_context(postgresql.database(server))
            return Installation(tmp_path / f"home-{next(numbers)}", **environment)

        yield make


@pytest.fixture
def ppp(install):
    """An installation on the kind of database that the suite runs on."""
    return install("postgresql" if os.environ.get("TEST_DATABASE_URL") else "sqlite")
