"""Telling a web page's content from the site around it.

Only what the page itself declares to be navigation is removed. Folded and hidden panels stay,
since sites keep real text in them.
"""

import re
from typing import Any

_NEVER_TEXT = (
    *("head", "script", "style", "template", "noscript", "svg", "iframe", "object"),
    *("nav", "dialog", "select", "textarea"),
)
_SITE_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog"}
_SITE_NAME = re.compile(r"(?i)nav|menu|breadcrumb|sidebar|footer|header|skip|share|social")
_MOSTLY_LINKS = 0.8


def content_of(page: Any) -> Any:
    mains = page.xpath("//main | //*[@role='main']")
    content = mains[0] if len(mains) == 1 else page
    for element in [element for element in content.iterdescendants() if _is_site(element)]:
        element.tail = f" {element.tail or ''}"
        element.drop_tree()
    return content


def _is_site(element: Any) -> bool:
    if element.tag in _NEVER_TEXT or element.get("role") in _SITE_ROLES:
        return True
    if element.tag in ("header", "footer"):
        within = "ancestor::*[self::main or self::article or self::section or @role='main']"
        return not element.xpath(within) and not (element.tag == "header" and _is_title(element))
    named = _SITE_NAME.search(f"{element.get('id', '')} {element.get('class', '')}")
    return bool(named) and _is_mostly_links(element)


def _is_title(header: Any) -> bool:
    return bool(header.xpath(".//h1") and not header.xpath(".//a | .//nav"))


def _is_mostly_links(element: Any) -> bool:
    linked = element.xpath("descendant-or-self::a[@href][not(ancestor::h1|ancestor::h2)]")
    length = sum(_length(link) for link in linked)
    return length > _MOSTLY_LINKS * _length(element) and element.tag not in ("h1", "h2", "h3", "th")


def _length(element: Any) -> int:
    return len("".join(element.text_content().split()))
