"""An edition's words and their structure: the one text that every feature reads.

A place in an edition is a span of word positions. A text is extracted once and stored, so a
position means the same word for as long as the edition exists.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

PATH_SEPARATOR = " > "


class Span(NamedTuple):
    """The words from `start` up to, but without, `end`."""

    start: int
    end: int


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ROW = "row"
    FOOTNOTE = "footnote"


class Block(NamedTuple):
    """A heading, paragraph, table row or footnote. Blocks cover the words without gaps."""

    kind: BlockKind
    start: int
    end: int
    cells: tuple[int, ...] = ()  # Where each cell of a row starts, if the format tells.


class Section(NamedTuple):
    """The words from one heading to the next. Sections cover the words without gaps.

    The heading runs from `start` to `body`, and the section's footnotes stand at its end. Words
    before the first heading form a section with an empty path.
    """

    path: tuple[str, ...]
    start: int
    body: int
    end: int

    @property
    def name(self) -> str:
        return PATH_SEPARATOR.join(self.path)


class Box(NamedTuple):
    """Where a word is printed, in points from the top left of the page as it is shown.

    A word broken across lines has a box for each part.
    """

    word: int
    text: str
    left: float
    top: float
    right: float
    bottom: float


class Page(NamedTuple):
    width: float
    height: float
    label: str  # The number printed on the page, or "".
    readable: bool  # False for a picture of text.
    boxes: Sequence[Box]


@dataclass(frozen=True, eq=False)
class Text:
    """Words in reading order, without running heads or page numbers.

    Word files and web pages have no `pages` and no `word_pages`. Texts compare by identity, so
    that what is derived from one can be cached against it.
    """

    title: str
    words: Sequence[str]
    blocks: Sequence[Block]
    sections: Sequence[Section]
    pages: Sequence[Page] = ()
    word_pages: Sequence[int] = ()  # The 1-based PDF page on which each word starts.
    markers: frozenset[int] = frozenset()  # Footnote markers, each a word of its own.

    @cached_property
    def unreadable_pages(self) -> list[int]:
        """The PDF pages that are only pictures of text."""
        return [number for number, page in enumerate(self.pages, 1) if not page.readable]

    def passage(self, span: Span) -> str:
        """The words of a span as a person would quote them: without footnote markers."""
        return " ".join(self.words[at] for at in range(*span) if at not in self.markers)

    def blocks_in(self, span: Span) -> Sequence[Block]:
        """The blocks that hold any word of a span."""
        first = bisect_right(self.blocks, span.start, key=lambda block: block.end)
        return self.blocks[first : bisect_left(self.blocks, span.end, key=lambda b: b.start)]

    def page_at(self, word: int) -> int | None:
        return self.word_pages[word] if self.word_pages else None

    def section_index(self, word: int) -> int:
        return bisect_right(self.sections, word, key=lambda section: section.start) - 1

    def section_at(self, word: int) -> Section:
        return self.sections[self.section_index(word)]
