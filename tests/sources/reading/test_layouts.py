"""Staleness rests on this: the same words give the same text, however they are laid out."""

import random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.pdfs import Bold, Footnote, Heading, Layout, Table, pdf
from tests.sources.reading.texts import bodies, drawn

VOCABULARY = """the a of in for each every sample weight county tract household estimate survey
frame error covers omits raises counts 30 2021 five-year percent Census Bureau"""
WORDS = VOCABULARY.split()

layouts = st.builds(
    Layout,
    font=st.sampled_from(["Helvetica", "Times", "Vera"]),
    size=st.sampled_from([9, 10, 11, 12]),
    margin=st.sampled_from([54, 72, 90]),
    columns=st.sampled_from([1, 2]),
    leading=st.sampled_from([1.15, 1.25, 1.5, 2]),
    running_head=st.sampled_from(["", "Survey Handbook, 2024"]),
    footer=st.sampled_from(["", "Bureau of Surveys"]),
)


def sentences(chance, count):
    made = (" ".join(chance.choices(WORDS, k=chance.randint(5, 18))) for _ in range(count))
    return " ".join(f"The {sentence}." for sentence in made)


def document(chance):
    """A document's parts, and the words that each of its sections should have."""
    parts, expected = [], {}
    for number in range(1, 11):
        title = f"Topic {chance.choice(['Frame', 'Weights', 'Errors'])} {'ABCDEFGHIJ'[number - 1]}"
        if number % 4 == 1:
            parts.append(Heading(title))
            name = chapter = title
        else:
            parts.append(Heading(title, 2))
            name = f"{chapter} > {title}"
        opening, note, bold, closing = (sentences(chance, count) for count in (3, 2, 1, 4))
        rows = [
            ["Area", "Cases"],
            *([chance.choice(WORDS), str(chance.randint(1, 99))] for _ in range(4)),
        ]
        parts += [
            f"{opening}[^{number}]",
            Footnote(str(number), note),
            Bold(bold),
            Table(rows),
            closing,
        ]
        expected[name] = " ".join([opening, bold, *(" ".join(row) for row in rows), closing, note])
        expected[f"{name} > Limits"] = sentences(chance, 2)
        parts.append(f"<b>Limits.</b> {expected[f'{name} > Limits']}")
    return parts, expected


@settings(max_examples=20, phases=[Phase.generate])  # A seed does not shrink.
@given(seed=st.integers(0, 10_000), layout=layouts)
def test_every_layout_gives_each_section_its_own_words(parsed, seed, layout):
    parts, expected = document(random.Random(seed))
    assert bodies(parsed(pdf(*parts, layout=layout))) == expected


PIECES = [
    "Table 1.",
    "Chapter 2",
    "3.1",
    "1",
    "*",
    "Note:",
    "Errors",
    "•",
    "(a)",
    "the rate is so.",
    "–",
]
scraps = st.tuples(
    st.sampled_from([72, 90, 320]),
    st.sampled_from([0, 3, 14, 30, -40]),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map(" ".join),
    st.sampled_from(["Helvetica", "Helvetica-Bold", "Helvetica-Oblique"]),
    st.sampled_from([6, 11, 18]),
)


@given(st.lists(scraps, min_size=1, max_size=12))
def test_no_arrangement_of_a_page_loses_a_word(parsed, scraps):
    page, depth = [], 400
    for number, (x, step, words, font, size) in enumerate(scraps):
        depth = min(max(depth + step, 140), 650)
        page.append((x, depth, f"{words} w{number}w", font, size))
    text = parsed(drawn(page))
    assert all(f"w{number}w" in "".join(text.words) for number in range(len(scraps)))
    assert {box.word for box in text.pages[0].boxes} == set(range(len(text.words)))
    for parts in (text.blocks, text.sections):
        assert [0, *(part.end for part in parts)] == [
            *(part.start for part in parts),
            len(text.words),
        ]
