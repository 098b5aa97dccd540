"""`{% next_edition %}`: the sample's invitation, which draws nothing among real work."""

from typing import Any

from django import template
from django.template import RequestContext

from workbench.sample import library

register = template.Library()


@register.inclusion_tag("sample/next_edition.html", takes_context=True)
def next_edition(context: RequestContext) -> dict[str, Any]:
    return {"waits": library.next_edition_waits(), "user": context["user"]}
