"""Footnotes: taken out of the flow of the page, and tied to the words that refer to them.

A note leaves the flow only when its marker is found in the text, since that decides its section.
Any other small print stays where it stands.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from sources.reading import titles
from sources.reading.pdf import markers, prose
from sources.reading.pdf.lines import Line, Sheet, Word

_OPENING = re.compile(rf"({markers.SIGN}|\d{{1,3}}(?:[./)]$|$|(?=[A-Z][a-z])))")
_ENDNOTES = re.compile(r"(?i)(end ?|foot)?notes")
_NOTE_GAP = 2.6  # In ems, between the paragraphs of a note in small type.
_LINE_GAP = 1.5
_FOOT = 0.5  # Of the page's height.
_SHORTEST_SEPARATOR = 36.0  # Points.
_SEPARATOR_REACH = 2.5  # In ems above a note's first line.


@dataclass(eq=False)
class Footnote:
    reference: Word
    lines: list[Line]


def take_footnotes(sheets: Sequence[Sheet]) -> list[Footnote]:
    collector = _Collector()
    for sheet in sheets:
        collector.take_from(sheet)
    return collector.notes


class _Collector:
    """Reads the pages in order, since an endnote answers a marker of an earlier page."""

    def __init__(self) -> None:
        self.notes: list[Footnote] = []
        self._names: set[str] = set()
        self._unanswered: dict[str, Word] = {}
        self._open: Footnote | None = None  # The note that the line before belongs to.
        self._listed = False  # Only notes have come since a heading such as "Endnotes".

    def take_from(self, sheet: Sheet) -> None:
        markers.part_signs(sheet)
        references = markers.references_on(sheet, self._names)
        found: list[Footnote] = []
        taken: set[Line] = set()
        for line in sheet.lines:
            if note := self._opened_by(line, sheet, references, found):
                found.append(note)
                self._open = note
            elif self._open and self._continues(self._open, line, sheet):
                self._open.lines.append(line)
            else:
                self._open, self._listed = None, bool(_ENDNOTES.fullmatch(line.text))
                first = line.words[0]
                if first.raised and line.size >= sheet.body:  # A marker may wrap to a new line.
                    references.setdefault(markers.name_of(first.text), []).append(first)
                continue
            taken.add(line)
        if self.notes and self.notes[-1].lines[-1].page == sheet.number - 1:
            overflow = _overflow(sheet, self.notes[-1], taken)
            self.notes[-1].lines += overflow
            taken.update(overflow)
        sheet.lines = [line for line in sheet.lines if line not in taken]
        self.notes += found
        answered = {note.reference for note in found}
        self._unanswered |= {
            name: word for name, (word, *_) in references.items() if word not in answered
        }

    def _opened_by(
        self, line: Line, sheet: Sheet, references: dict[str, list[Word]], earlier: list[Footnote]
    ) -> Footnote | None:
        opening = _opening(line, sheet, listed=self._listed)
        name = markers.name_of(opening)
        referring = _referring(references.get(name, []), earlier, line)
        if not referring and (line.words[0].raised or self._listed) and name in self._unanswered:
            referring = [self._unanswered.pop(name)]
        if not referring:
            return None
        if opening != line.words[0].text:
            line.words[:1] = markers.parted(line.words[0], 0, len(opening))
        for word in [line.words[0], *referring, *references.get(name, [])]:
            word.marker = True
        self._names.add(name)
        return Footnote(referring[0], [line])

    def _continues(self, note: Footnote, line: Line, sheet: Sheet) -> bool:
        last = note.lines[-1]
        if line.words[0].raised or prose.TABLE_NOTE.match(line.text):
            return False
        small = line.size < prose.SMALLER * sheet.body
        opens = line.words[0].style.bold or line.is_row or _OPENING.match(line.text)
        plain = line.style == last.style and not opens
        goes_on = plain and (self._listed or not last.ends_sentence)
        if line.page != last.page or line.baseline < last.baseline - line.size:
            # A footnote goes on at the foot of the next page, an endnote at the top.
            is_endnote = self._listed or (small and note.reference.page < note.lines[0].page)
            return is_endnote and goes_on and not titles.CAPTION.match(line.text)
        return _stands_under(last, line, _NOTE_GAP if small or goes_on else _LINE_GAP)


def _referring(words: list[Word], earlier: list[Footnote], line: Line) -> list[Word]:
    """Which of a page's markers a note answers: a table numbers its notes afresh, in other type."""
    words = [word for word in words if word not in line.words]
    answered = {note.reference.style for note in earlier if note.reference in words}
    open_above = [w for w in words if w.style not in answered and w.baseline < line.baseline]
    return [word for word in words if word.style == open_above[-1].style] if open_above else words


def _opening(line: Line, sheet: Sheet, *, listed: bool) -> str:
    """The marker with which a line starts, if it may be the first line of a note."""
    first = line.words[0]
    if len(line.words) < 2:
        return ""
    if first.raised:
        return first.text if listed or line.prose or line.size < prose.SMALLER * sheet.body else ""
    match = _OPENING.match(first.text)
    could_head = line.size > sheet.body or (line.size == sheet.body and line.style.bold)
    if not match or len(line.gaps) > 1 or could_head:
        return ""
    small = line.size < prose.SMALLER * sheet.body and sheet.depth(line) > _FOOT
    numbered = listed and match[1].endswith((".", ")"))
    return match[1] if numbered or small or _under_rule(line, sheet, sheet.width / 3) else ""


def _stands_under(last: Line, line: Line, reach: float) -> bool:
    return (
        line.size * prose.SMALLER < last.size
        and line.turn == last.turn
        and line.left < last.right + line.size
        and -line.size / 2 < line.baseline - last.baseline < reach * last.size
    )


def _overflow(sheet: Sheet, note: Footnote, taken: set[Line]) -> list[Line]:
    """The end of the previous page's last note, which stands first at the foot of this page."""
    last = note.lines[-1]
    if sheet.depth(last) < _FOOT or last.size >= prose.SMALLER * sheet.body:
        return []
    lines = _small_print_at_foot(sheet, last.size, taken)
    if not lines or prose.TABLE_NOTE.match(lines[0].text):
        return []
    unfinished = not last.ends_sentence and "/" not in last.words[-1].text  # A link.
    return lines if unfinished or _under_rule(lines[0], sheet, sheet.width) else []


def _small_print_at_foot(sheet: Sheet, size: float, notes: set[Line]) -> list[Line]:
    """The first lines of a size that follow running text and have only notes below them."""
    text = [line for line in sheet.lines if line not in notes]
    runs = [list(run) for _, run in groupby(text, key=lambda line: line.size == size)]
    for before, run in pairwise(runs):
        first, last = run[0], run[-1]
        if first.size != size or sheet.depth(last) < _FOOT:
            continue
        in_table = any(line.is_row for line in [before[-1], *run])
        under_text = before[-1].size > size and not titles.CAPTION.match(before[-1].text)
        at_foot = not any(line.baseline > last.baseline and line.overlaps(first) for line in text)
        if under_text and at_foot and not in_table:
            return run
    return []


def _under_rule(line: Line, sheet: Sheet, longest: float) -> bool:
    """Whether the rule that opens a page's footnotes, and is no underline, is just above a line."""
    return sheet.depth(line) > _FOOT and any(
        line.size / 2 < line.baseline - rule.y < _SEPARATOR_REACH * line.size
        and abs(rule.left - line.left) < 2 * line.size
        and _SHORTEST_SEPARATOR < rule.right - rule.left < longest
        and not any(0 <= rule.y - other.baseline < other.size / 3 for other in sheet.lines)
        for rule in sheet.rules
    )
