"""Every screen at a large agency's size, and then 20 people at once.

Times are the server's: from the request to the whole response. This module also runs by itself,
before Django is set up, so it imports the models late.
"""

import sys

from benchmarks.figures import Report, answering
from benchmarks.harness import Setting, Visitor
from benchmarks.running import main

RUNS = 20


def measure(setting: Setting) -> Report:
    from benchmarks import crowd
    from benchmarks.made_up import agency
    from tests.screens import screens

    yield agency.fill(setting)
    urls, typed = screens(agency.SEARCH, agency.DATA_URL), agency.editor_form()
    page, part = Visitor(), Visitor(htmx=True)
    requests = {name: (page, url, None) for name, url in urls.items()} | {
        "Next release, its preview": (part, urls["Next release"], None),
        "Live audit": (part, "/items/editor/audit/", typed),
        "Trigger completion": (part, "/items/editor/triggers/complete/", typed),
        "Sidecar": (page, f"/pragmatics{agency.DATA_URL}", None),
    }
    for name, (visitor, url, form) in requests.items():
        if setting.only in name:
            first, *later = (visitor.wait_for(url, form) for _ in range(1 + setting.size(RUNS)))
            yield answering(f"{name} (first {1000 * first:.0f} ms)", later)
    if not setting.only:
        yield from crowd.at_work(setting, list(urls.values()))


if __name__ == "__main__":
    sys.exit(main(["screens", *sys.argv[1:]]))
