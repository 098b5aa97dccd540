"""Subheadings that run in at the start of a paragraph: "**Coverage.** The frame omits..."."""

from itertools import takewhile

from sources.reading import titles
from sources.reading.pdf import prose
from sources.reading.pdf.lines import Style, Word, spelled
from sources.reading.pdf.paragraphs import Paragraph
from sources.reading.pdf.proposals import Heading, Look


def run_in_heading(paragraph: Paragraph) -> Heading | None:
    first = paragraph.lines[0]
    if first.is_row or first.size < prose.SMALL_PRINT * paragraph.body:
        return None
    numbered = int(titles.depth_of(first.text) > 1)
    style = first.words[numbered].style
    if not any(_emphasis(style)):
        return None
    words = paragraph.words
    lead = words[:numbered] + list(takewhile(lambda word: _goes_on(word, style), words[numbered:]))
    while _emphasis(lead[-1].style) != _emphasis(style) and not _closes(lead[-1]):
        lead.pop()
    rest = words[len(lead) :]
    if (
        not rest
        or rest[0].style.bold
        or (rest[0].attached and lead[-1].text[-1].isalnum() and rest[0].text[0].isalnum())
    ):
        return None
    heading = Heading(lead, Look(style, spelled(lead).isupper(), run_in=True))
    following = spelled(rest[: titles.FOLLOWING_WORDS])
    return heading if titles.opens_paragraph(heading.text, following, bold=style.bold) else None


def _emphasis(style: Style) -> tuple[bool, ...]:
    """Bold may have italics in it."""
    return (True,) if style.bold else style.stress


def _goes_on(word: Word, style: Style) -> bool:
    same = _emphasis(word.style) == _emphasis(style)
    return same or word.marker or not any(map(str.isalnum, word.text))


def _closes(word: Word) -> bool:
    return word.marker or all(character in titles.CLOSERS for character in word.text)
