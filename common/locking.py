"""One writer at a time, on either database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_ADVISORY_LOCK = 0x505050  # Any constant will do; this one spells PPP.


@contextmanager
def exclusive() -> Iterator[None]:
    """A transaction that no other verb runs beside. Also a decorator.

    Verbs read, decide and then write, and some of their races span tables: a citation saved while
    an edition is being added must be checked by one of the two. SQLite's immediate transactions
    already queue writers; PostgreSQL is made to do the same. Readers never wait, and slow work
    such as parsing a file belongs before the lock.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield
