import pytest

from sources.sentences import sentences, sentences_of
from sources.text import Span
from tests.editions import text_of


@pytest.mark.parametrize(
    "expected",
    [
        ["It rose.", "Did it?", "“It did.”", "2020 was odd."],
        ["The U.S. Census Bureau asks, e.g. Question No. 5.", "It is short."],
        ["All states and D.C.", "The rest are left out."],
        ["1. Count the units.", "2. Divide by 2.5."],
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations(expected):
    text = text_of(" ".join(expected))
    assert [text.passage(span) for span in sentences(text)] == expected


def test_a_marker_stays_with_the_sentence_before_it():
    assert sentences(text_of("It rose.[^1] It fell.")) == [Span(0, 3), Span(3, 5)]


def test_a_span_knows_the_sentences_that_it_touches():
    text = text_of("# A heading\nIt rose. It fell. It held.")
    assert sentences_of(text, Span(3, 6)) == range(1, 3)
