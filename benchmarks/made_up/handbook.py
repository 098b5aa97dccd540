"""Two editions of a handbook, for when no real ones are given."""

from pathlib import Path
from random import Random

from benchmarks.harness import Setting
from benchmarks.made_up.words import phrase
from tests.pdfs import Heading, pdf

SECTIONS = 450  # About 170 pages.


def editions(setting: Setting) -> list[Path]:
    """The older and the newer PDF. In a made-up pair, every third section is edited."""
    if setting.pair:
        return setting.pair
    chance, old, new = Random(1), [], []
    for number in range(setting.size(SECTIONS)):
        heading, body = Heading(phrase(chance, 3)), [f"{phrase(chance, 18)}." for _ in range(8)]
        old += [heading, " ".join(body)]
        if number % 3 == 0:
            body[0], body[4] = body[0].replace(" ", " not ", 1), f"{phrase(chance, 18)}."
        new += [heading, " ".join(body)]
    paths = [setting.folder / "made-up-old.pdf", setting.folder / "made-up-new.pdf"]
    for path, parts in zip(paths, (old, new), strict=True):
        path.write_bytes(pdf(*parts))
    return paths
