"""A table's head is read once, however often the layout repeats it."""

from tests.pdfs import PageBreak, Table, pdf
from tests.sources.reading.texts import FILLER, column, drawn, whole

CAPTION = (72, 100, "Table 1. Cases by area", "Helvetica-Bold", 11)
HEAD = "Area Units with 30 or more interviews"


def head(depth, limit=30):
    """Plain type, with one cell wrapped and the other centred on it."""
    wrapped = [(300, depth, f"Units with {limit} or"), (300, depth + 13, "more interviews")]
    return [(72, depth + 7, "Area"), *wrapped]


def row(depth, area):
    return [(72, depth, area), (300, depth, "12")]


FIRST_PAGE = [CAPTION, *head(125), *row(160, "North")]


def test_a_bold_head_repeated_after_a_page_break_is_read_once(parsed):
    cells = ["Area", "Cases"]
    parts = [FILLER, Table([cells, ["North", "12"]]), PageBreak(), Table([cells, ["South", "15"]])]
    assert whole(parsed(pdf(*parts))).endswith("Area Cases North 12 South 15")


def test_a_wrapped_head_under_a_caption_is_read_once(parsed):
    pages = ([*head(85), *row(120, area)] for area in ("South", "East", "West"))
    text = whole(parsed(drawn(FIRST_PAGE, *pages)))
    assert text.endswith(f"{HEAD} North 12 South 12 East 12 West 12")


def test_a_repeated_head_that_differs_is_text(parsed):
    assert "50" in parsed(drawn(FIRST_PAGE, [*head(85, limit=50), *row(120, "South")])).words


def test_a_head_is_kept_where_it_first_stands_at_the_top_of_a_page(parsed):
    pages = ([*head(85), *row(120, area)] for area in ("South", "East", "West", "North"))
    assert whole(parsed(drawn([CAPTION], *pages))).count(HEAD) == 1


def test_the_same_head_after_text_opens_another_table(parsed):
    text = parsed(drawn([*FIRST_PAGE, (72, 200, FILLER)], [*head(85), *row(120, "South")]))
    assert whole(text).count(HEAD) == 2


def test_a_first_cell_that_happens_to_recur_is_no_part_of_the_head(parsed):
    def page(depth, count):
        return [
            *head(depth),
            (72, depth + 35, "Far"),
            (72, depth + 48, "North"),
            (300, depth + 42, count),
        ]

    assert whole(parsed(drawn([CAPTION, *page(125, "12")], page(85, "15")))).count("Far North") == 2


def test_the_rest_of_a_wrapped_cell_stays_in_its_row(parsed):
    def cell(depth, area, *lines):
        return [(72, depth, area), *column(200, depth, *lines)]

    first = cell(600, "North", "Counted", "by the field staff of each of the regional offices and")
    second = [*row(90, "East"), *cell(120, "South", "Estimated", "from the records of the state")]
    assert whole(parsed(drawn(first, second))).endswith("Estimated from the records of the state")


def test_a_footer_of_two_cells_does_not_keep_a_table_open(parsed):
    def footer(number):
        return [(72, 720, "Survey Handbook"), (520, 720, number)]

    first = [*FIRST_PAGE, (72, 200, FILLER), *footer("1")]
    assert (
        whole(parsed(drawn(first, [*head(85), *row(120, "South"), *footer("2")]))).count(HEAD) == 2
    )


def test_a_footnote_as_large_as_the_text_does_not_end_a_table(parsed):
    pages = [*FIRST_PAGE, (72, 695, f"* {FILLER}")], [*head(85), *row(120, "South")]
    text = parsed(drawn(*pages, prepare=lambda canvas: canvas.line(72, 112, 216, 112)))
    assert whole(text).count(HEAD) == 1
