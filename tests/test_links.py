"""Every link from one page of the manual to another, or to a picture, leads somewhere."""

import re

import pytest

from tests.processes import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
RELATIVE_LINK = re.compile(r'(?:]\(|(?:src|href)=")(?![a-z]+:)([^)"#\s]*)(?:#([^)"\s]*))?')


def prose(file):
    return re.sub(r"^```.*?^```", "", file.read_text("utf-8"), flags=re.M | re.S)


def anchors(file):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(file), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(file):
    for path, anchor in RELATIVE_LINK.findall(prose(file)):
        yield (file.parent / path).resolve() if path else file, anchor


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_every_link_and_anchor_resolves(file):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links(file)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_every_page_and_picture_is_linked_to():
    linked = {target for file in PAGES for target, _ in links(file) if target != file}
    assert {path for path in ROOT.glob("docs/**/*") if path.is_file()} <= linked
