import csv
import io
from datetime import UTC, datetime

import pytest
from openpyxl import load_workbook

from common.models import Activity

URL = "/activity/"


@pytest.fixture
def log(db):
    for day, by, action, subject in [
        (1, "curator", "added", "HANDBOOK (2024)"),
        (2, "publisher", "published", "hus 1.0.0"),
        (3, "curator", "dismissed", "=SUM(A1) <b>"),
    ]:
        at = datetime(2025, 3, day, 23, 30, tzinfo=UTC)
        Activity.objects.create(at=at, by=by, action=action, subject=subject)


@pytest.mark.parametrize(
    ("filters", "actions"),
    [
        ({}, ["dismissed", "published", "added"]),
        ({"by": "curator"}, ["dismissed", "added"]),
        ({"action": "published"}, ["published"]),
        ({"q": "handbook"}, ["added"]),
        ({"since": "2025-03-02", "until": "2025-03-02"}, ["published"]),
        ({"since": "0001-01-01", "until": "9999-12-31"}, ["dismissed", "published", "added"]),
        ({"q": "\x00"}, []),
    ],
)
def test_the_log_is_filtered_newest_first(viewer, log, filters, actions):
    assert [line.action for line in viewer.get(URL, filters).context["page"]] == actions


def test_days_are_those_of_the_teams_time_zone(viewer, log, settings):
    settings.TIME_ZONE = "Europe/Paris"

    assert "4 Mar 2025, 00:30" in viewer.get(URL, {"since": "2025-03-04"}).text


def test_a_date_that_cannot_be_read_is_explained_and_exports_nothing(viewer, log):
    assert "Enter a valid date" in viewer.get(URL, {"since": "spring"}).text
    assert viewer.get("/activity.csv", {"since": "spring"}).status_code == 409


def test_exports_follow_the_filters_and_keep_text_as_text(viewer, log):
    filters = {"action": "dismissed"}
    text = viewer.get("/activity.csv", filters).content.decode("utf-8-sig")
    sheet = load_workbook(io.BytesIO(viewer.get("/activity.xlsx", filters).content)).active

    assert list(csv.reader(io.StringIO(text)))[1:] == [
        ["2025-03-03 23:30:00+00:00", "curator", "dismissed", "'=SUM(A1) <b>", ""]
    ]
    assert (sheet.max_row, sheet["D2"].value, sheet["D2"].data_type) == (2, "=SUM(A1) <b>", "s")
    assert "&lt;b&gt;" in viewer.get(URL).text


def test_an_export_holds_every_page(viewer, log):
    Activity.objects.bulk_create(Activity(by=f"curator-{n}", action="saved") for n in range(120))

    assert viewer.get("/activity.csv", {"page": 2}).content.count(b"\n") == 1 + 123
