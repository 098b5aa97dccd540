"""Guidance from exported files, for a host that puts it into its own responses.

It needs neither Django nor a running workbench:

    from packs.embedded import guidance

    guidance("exported", "/2023/acs/acs5?get=B19013_001E&for=tract:*")
    guidance("exported", topics=["small_area"])
"""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from common.refusals import Refusal
from packs.content import Content
from packs.formats.database import read_release
from packs.guidance.answers import answer, unknown_product
from packs.guidance.matching import match, match_across
from packs.guidance.payload import Answer
from packs.guidance.queries import parse_url, topic_query
from packs.guidance.routes import Claim, pack_for, products_of


def guidance(
    folder: str | os.PathLike[str],
    url: str | None = None,
    *,
    topics: Iterable[str] = (),
    year: int | None = None,
    pack: str | None = None,
) -> Answer:
    """The answer to a data API URL, or else to topics, from the `.db` files in a folder.

    Unless `pack` names one, a URL is answered by its product's pack, and topics by every pack.
    Bad input and unusable files raise `Refusal`.
    """
    releases = _releases(Path(folder))
    if pack is not None and pack not in releases:
        raise Refusal(f"There is no pack {pack} in {folder}, only {', '.join(releases)}.")
    if url is None:
        asked = topic_query([topics] if isinstance(topics, str) else topics, year)
        if pack:
            return answer(match(releases[pack], asked))
        return answer(match_across(releases.values(), asked))
    query = parse_url(url)
    claims = {pack_id: Claim.of(content) for pack_id, content in releases.items()}
    if chosen := pack or pack_for(query.product, claims):
        return answer(match(releases[chosen], query))
    return unknown_product(query.product, (p for c in releases.values() for p in products_of(c)))


def _releases(folder: Path) -> dict[str, Content]:
    """The folder's packs, read again only when one of their files was replaced."""
    states = {path.stem: path.stat() for path in sorted(folder.glob("*.db"))}
    if not states:
        raise Refusal(f"There is no exported pack in {folder}.")
    stamps = tuple((name, s.st_ino, s.st_size, s.st_mtime_ns) for name, s in states.items())
    return _read(folder.absolute(), stamps)


@lru_cache(maxsize=8)
def _read(folder: Path, stamps: tuple[tuple[str, int, int, int], ...]) -> dict[str, Content]:
    def read(name: str) -> bytes:
        try:
            return (folder / name).read_bytes()
        except OSError as error:
            raise Refusal(f"{folder / name} cannot be read: {error.strerror}.") from error

    # A child's file has the later evidence about its ancestors' items, so children come last.
    releases = sorted((read_release(name, read) for name, *_ in stamps), key=lambda c: c.ancestors)
    return {content.pack_id: content for release in releases for content in release.lineage}
