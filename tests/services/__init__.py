"""Real servers that tests start for themselves, on this computer only."""

import os
import socket

import pytest

LOOPBACK = "127.0.0.1"


def unavailable(reason):
    """Skip a test whose program is missing. CI must run every test, so there it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]
