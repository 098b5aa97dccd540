"""What a heading's words say about it: which are its number, and whether it is one at all."""

import re
from collections import Counter
from collections.abc import Sequence

_DIVISION = re.compile(r"chapter|section|part|appendix|attachment|annex|§", re.IGNORECASE)
_DECIMAL = r"(?:\d{1,3}|[A-Z](?=[.-]\d))(?:\.\d{1,2}|-\d)*"
_ORDINAL = rf"(?:{_DECIMAL}|[A-Za-z]|[IVXL]+|[ivxl]+)"
_AFTER_DIVISION = re.compile(rf"{_ORDINAL}[.:–—-]?")
_PUNCTUATED = re.compile(rf"\(?{_ORDINAL}[.)]")
_BARE = re.compile(rf"{_DECIMAL}|[IVX]+")
_UNIT = re.compile(r"(?:percent|year|month|week|day|hour|digit|million)s?|%|or|to|and", re.I)

_ITEM = re.compile(r"[a-z]\. ")
_LABEL = re.compile(
    r"(?:\w+ ){0,2}(?:notes?|notice|caution|warning|alert|reminder) ?[:!–—]"
    r"|(?:(?:data )?users?['’]? |special |important )?"
    r"(?:notes?|caution|warning|important|exceptions?|correction|errat(?:um|a)|update)"
    r" ?(?:[:.!–—]|$)"
    r"|(?:new|changes?|changed|revised|updated?|effective|beginning|starting)\b.*\d{4} ?[:.!–—]$"
    r"|(?:table|figure|exhibit|chart|box|example|illustration)\s+\S*\d"
    r"|.*\bcontinued\)?$",
    re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"(?!(?i:who|what|when|where|why|how|which)\b)[^?]*"
    r"(?:^(?i:do not|never|always)| (?:is|are|was|were|must|should|may|cannot|will)) [a-z\d][^?]*"
)


def own_numbers(headings: Sequence[Sequence[str]]) -> list[range]:
    """For each heading, the words that only number it. In doubt there are none, so they count."""
    bare = Counter(words[0] for words in headings if len(words) > 1 and _is_number(words[0]))
    return [_own_number(words, bare) for words in headings]


def reads_as_aside(heading: str) -> bool:
    """A label, caption or statement: set like a heading, but likely part of the text before it."""
    return bool(_LABEL.match(heading) or _STATEMENT.fullmatch(heading))


def reads_as_item(heading: str) -> bool:
    """A heading such as "a. Job Leavers" may as well be an item of a list."""
    return bool(_ITEM.match(heading))


def _is_number(word: str) -> bool:
    return bool(_BARE.fullmatch(word) or _PUNCTUATED.fullmatch(word))


def _own_number(words: Sequence[str], in_use: Counter[str]) -> range:
    if len(words) < 2:
        return range(0)
    first, second = words[:2]
    if _DIVISION.fullmatch(first) and _AFTER_DIVISION.fullmatch(second):
        return range(2) if len(words) > 2 else range(1, 2)
    if _PUNCTUATED.fullmatch(first):
        return range(1)
    # "5 Year Estimates" is not section 5, nor is "30 Interviews" unless there is a 29 or a 31.
    if not _BARE.fullmatch(first) or len(in_use) < 2:
        return range(0)
    if _UNIT.fullmatch(second):  # But "4.2 Year Built" follows 4.1.
        return range("." in first and _has_neighbour(first, in_use))
    if first.isdecimal() and len(first) > 1:
        return range(_has_neighbour(first, in_use))
    return range(1)


def _has_neighbour(number: str, in_use: Counter[str]) -> bool:
    stem, point, last = number.rpartition(".")
    return last.isdecimal() and any(f"{stem}{point}{int(last) + by}" in in_use for by in (-1, 1))
