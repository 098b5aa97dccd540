"""What to tell an author about a pasted quote."""

from typing import NamedTuple

from curation.citations import citing
from curation.models import Citation
from sources import quotes
from sources.diffs import Run, word_diff
from sources.models import Edition
from sources.quotes import Verdict

_MOST_PLACES = 30


class Lookup(NamedTuple):
    """`offers` are citations to pick from; with a sure verdict there is exactly one."""

    edition: Edition
    verdict: Verdict
    offers: list[Citation]
    places: int = 0
    difference: list[Run] | None = None

    @property
    def sure(self) -> bool:
        return self.verdict in {Verdict.ATTESTED, Verdict.LETTER_CASE}


def look_up(edition: Edition, quote: str, pdf_page: int | None) -> Lookup:
    text = edition.text
    finding = quotes.find_quote(text, quote, pdf_page)
    if finding.verdict is Verdict.NOT_FOUND:
        near = quotes.nearest(text, quote)
        if near is None:
            return Lookup(edition, finding.verdict, [])
        difference = word_diff(quote.split(), text.passage(near).split())
        return Lookup(edition, finding.verdict, [citing.from_span(edition, near)], 0, difference)
    if finding.verdict is Verdict.LETTER_CASE:
        quote = " … ".join(text.passage(fragment) for fragment in finding.places[0].fragments)
    offers = [citing.from_span(edition, p.span, quote) for p in finding.places[:_MOST_PLACES]]
    return Lookup(edition, finding.verdict, offers, len(finding.places))
