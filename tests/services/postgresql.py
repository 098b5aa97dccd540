"""Throw-away PostgreSQL. `python -m tests.services.postgresql COMMAND...` runs a command on it."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.services import LOOPBACK, free_port

MISSING = "PostgreSQL's server programs (initdb, pg_ctl) are not installed"
# Nothing here has to survive a crash.
OPTIONS = "-c fsync=off -c synchronous_commit=off -c full_page_writes=off"


def programs():
    """The folder of the server's programs, which Debian keeps off PATH."""
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
    )
    return found and Path(found).parent


@contextmanager
def running():
    """Yields the URL of the server's own database."""
    # PostgreSQL refuses to run as root.
    owner = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    port, password = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory(prefix="ppp-postgresql-") as folder:

        def run(program, *arguments):
            command = [programs() / program, "--pgdata=data", *arguments]
            subprocess.run(command, cwd=folder, user=owner, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(password)
        if owner:
            shutil.chown(folder, owner)
            shutil.chown(Path(folder, "password"), owner)
        run("initdb", "--username=ppp", "--pwfile=password", "--auth=md5", "-E", "UTF8", "-N")
        address = f'-h {LOOPBACK} -p {port} -k ""'
        run("pg_ctl", "start", "--wait", "--log=log", "--options", f"{address} {OPTIONS}")
        try:
            yield f"postgresql://ppp:{password}@{LOOPBACK}:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def database(server_url):
    """Yields the URL of a new, empty database on that server."""
    import psycopg

    name = f"test_ppp_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server_url)._replace(path=name).geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


if __name__ == "__main__":
    if not programs():
        sys.exit(MISSING)
    with running() as url:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": url}))
