"""Every route of the site, for tests that must leave none out."""

from typing import NamedTuple

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize


class Route(NamedTuple):
    name: str
    view: object
    template: str
    parameters: list[str]


def routes(patterns=None, namespace="", prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            inner = f"{entry.namespace}:" if entry.namespace else ""
            yield from routes(entry.url_patterns, namespace + inner, regex)
        else:
            name = namespace + (entry.name or entry.callback.__name__)
            yield Route(name, entry.callback, *normalize(regex)[0])
