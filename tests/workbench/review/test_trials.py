"""Failures that users of neighbouring tools have reported."""

from tests.reviews import (
    HANDBOOK,
    SUPPRESSION,
    THRESHOLD,
    WEIGHTS,
    add,
    add_changed,
    cite,
    flag_on,
)


def test_a_loose_resemblance_is_never_taken_for_the_new_place(curator):
    item = cite(add(), SUPPRESSION)
    add("# Preface\nSuppliers sent fewer test cases.\n" + HANDBOOK.replace(SUPPRESSION, ""), "2023")
    shown = curator.get(flag_on(item).get_absolute_url())
    assert "Quote removed" in shown.text
    assert shown.context["successor"] is None


def test_the_reviewer_sees_everything_that_changed_since_approval(curator):
    item = cite(add(), THRESHOLD)
    add_changed({"30 interviews": "50 interviews"}, "2022")
    add_changed({"30 interviews": "50 completed interviews"}, "2023")
    runs = curator.get(flag_on(item).get_absolute_url()).context["case"].quote_runs
    assert [(run.kind, run.text) for run in runs if run.kind != "same"] == [
        ("removed", "30"),
        ("added", "50 completed"),
    ]


def test_the_review_screen_never_confuses_printed_and_pdf_pages(curator):
    pages, labels = f"Cover\fContents\f# Weights\nFirst.\f{WEIGHTS}", ["i", "ii", "41", "42"]
    item = cite(add(pages, labels=labels), WEIGHTS)
    add(pages.replace("First", "Second"), "2023", labels=labels)
    page = curator.get(flag_on(item).get_absolute_url()).text
    assert "HANDBOOK (2021), p. 42 (PDF page 4)" in page
    assert "HANDBOOK (2023), p. 42 (PDF page 4)" in page
