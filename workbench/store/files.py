"""The file store."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path, PurePosixPath
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

UNFINISHED = ".unfinished-"
ABANDONED_AFTER = timedelta(days=1)


class WholeFileStorage(FileSystemStorage):
    """A folder in which a file is either whole or absent, whenever the process dies.

    Stored files are named by their content, so half a file under its final name would be trusted
    from then on.
    """

    def _save(self, name: str, content: "File[Any]") -> str:
        draft = str(PurePosixPath(name).with_name(UNFINISHED + secrets.token_hex(8)))
        path = Path(self.path(draft))
        _remove_abandoned(path.parent)
        try:
            super()._save(draft, content)  # type: ignore[misc]  # Django's documented hook.
            with path.open("rb+") as file:
                os.fsync(file.fileno())  # The row that names the file must not outlast it.
            path.replace(self.path(name))
        finally:
            path.unlink(missing_ok=True)
        return name


def _remove_abandoned(folder: Path) -> None:
    """What killed processes left. No draft that is still being written is this old."""
    for draft in folder.glob(f"{UNFINISHED}*"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER.total_seconds():
                draft.unlink()


def stored_names(folder: str = "") -> Iterator[str]:
    """The name of every finished file in the store."""
    try:
        folders, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in sorted(names) if not name.startswith(UNFINISHED))
    for name in sorted(folders):
        yield from stored_names(f"{folder}{name}/")
