"""The worker that turns a file into the stored form of its text."""

import gc
import json
from collections.abc import Callable
from pathlib import Path

from sources.reading import Progress, stored, workers
from sources.reading.formats import Kind
from sources.text import Text


def parse(path: Path, kind: Kind, progress: Progress = lambda done, total: None) -> Text:
    """Read a file in this process. Only the library for its format is imported."""
    if kind == "pdf":
        from sources.reading.pdf import read_pdf

        return read_pdf(path, progress)
    if kind == "docx":
        from sources.reading.word import read_word

        return read_word(path)
    from sources.reading.web import read_web

    return read_web(path)


def _answer(request: bytes, report: Callable[[bytes], None]) -> bytes:
    kind, path = json.loads(request)
    return stored.dumps(parse(Path(path), kind, lambda *pages: report(json.dumps(pages).encode())))


if __name__ == "__main__":
    gc.disable()  # Nearly every object lives to the end, so collecting would only cost time.
    workers.serve(_answer)
