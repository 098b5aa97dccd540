"""Candidates as the screens of items show them."""

from collections.abc import Sequence
from typing import Any

from django import template

from curation import candidates
from curation.models import Item
from harvest.models import Candidate

register = template.Library()

MOST_SHOWN = 20


@register.inclusion_tag("candidates/of_item.html")
def item_candidates(item: Item) -> dict[str, Any]:
    """The candidates that an item was written from, or covers."""
    parts = candidates.linked_to(item)
    return {"parts": parts[:MOST_SHOWN], "more": max(0, parts.count() - MOST_SHOWN)}


@register.inclusion_tag("candidates/notes.html")
def candidate_notes(candidates: Sequence[Candidate]) -> dict[str, Any]:
    """What the candidates say, for someone who is writing an item from them."""
    return {"candidates": candidates}
