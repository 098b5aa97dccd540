from django import template

from curation.models import Citation, Event, Item, Status
from workbench.screens.items.editor import tokens

register = template.Library()


@register.filter
def token(citation: Citation) -> str:
    return tokens.encode(citation)


@register.inclusion_tag("items/returned.html")
def why_returned(item: Item) -> dict[str, Event | None]:
    """What the second reader asked for, while the item waits for it."""
    returns = item.events.thread().filter(kind=Event.Kind.RETURNED)
    return {"event": returns.last() if item.status == Status.RETURNED else None}


@register.inclusion_tag("items/sort_header.html", takes_context=True)
def sort_header(context: template.RequestContext, name: str, label: str) -> dict[str, object]:
    """A column heading that sorts the list, and reverses it when pressed again."""
    request = context.request
    now = request.GET.get("sort") or "id"
    query = request.GET.copy()
    query["sort"] = f"-{name}" if now == name else name
    query.pop("page", None)
    order = {name: "ascending", f"-{name}": "descending"}.get(now, "none")
    return {"label": label, "query": query.urlencode(), "order": order}
