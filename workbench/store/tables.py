"""The work as rows of JSON, which read the same from SQLite and from PostgreSQL.

Django's own serializers are no use here: they know only today's models, and cut times to the
millisecond.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, models

from common.models import Activity
from workbench.models import User
from workbench.store.schema import LEDGER

Table = type[models.Model]

ROWS_AT_ONCE = 1_000


def of_work(registry: Apps = apps) -> list[Table]:
    """Our own tables. The libraries' hold only sign-ins and failed attempts at them."""
    every = registry.get_models(include_auto_created=True)
    return [
        table
        for table in every
        if table._meta.app_label in settings.PPP_APPS and not table._meta.proxy
    ]


def holds_work() -> bool:
    """Anything beyond what setting up leaves: the first account, and lines in the log."""
    others = (table for table in of_work() if table not in {User, Activity})
    return User.objects.count() > 1 or any(table._base_manager.exists() for table in others)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment, and no writer waits."""
    # Not `atomic`, which on SQLite takes the write lock.
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def dump(table: Table) -> Iterator[bytes]:
    """A line for each row."""
    names = [field.attname for field in _fields(table)]
    for row in table._base_manager.order_by("pk").values(*names).iterator(ROWS_AT_ONCE):
        yield json.dumps(row, default=_as_text).encode() + b"\n"


def load(table: Table, lines: Iterable[bytes]) -> None:
    """Insert dumped rows as they are: saving models would put today's date on some of them."""
    fields, quoted = _fields(table), connection.ops.quote_name
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quoted(table._meta.db_table)} ({columns}) VALUES ({slots})"
    rows = (
        [
            field.get_db_prep_save(field.to_python(row[field.attname]), connection)
            for field in fields
        ]
        for row in map(json.loads, lines)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            cursor.executemany(statement, batch)
        for reset in connection.ops.sequence_reset_sql(no_style(), [table]):
            cursor.execute(reset)


def files_named(table: Table) -> set[str]:
    """The stored files that a table's rows refer to."""
    columns = [field.attname for field in _fields(table) if isinstance(field, models.FileField)]
    rows = table._base_manager.values_list(*columns) if columns else ()
    return {name for row in rows for name in row if name}


def drop_all() -> None:
    """Drop every table of this version, and no other program's."""
    with connection.schema_editor() as editor:
        for name in [*connection.introspection.django_table_names(only_existing=True), LEDGER]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})


def _fields(table: Table) -> list["models.Field[Any, Any]"]:
    fields = table._meta.local_fields
    return [field for field in fields if field.concrete and not getattr(field, "generated", False)]


def _as_text(value: object) -> str:
    """A value that JSON lacks, in the spelling that its field's `to_python` reads."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
