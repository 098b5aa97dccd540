"""What waits to be published, counted without an audit or an archive, for lists and Home."""

from collections import Counter

from django.db.models import Count, F, Q, QuerySet

from curation.citations.evidence import doubts
from curation.models import Item, Pack, Revision, RevisionCitation
from curation.routing import Routing, routing_of
from packs.models import Pin, Release

# The columns of a revision that say who saved it, when and why, rather than what it states.
BOOKKEEPING = {"id", "by", "at", "item", "number", "origin", "author", "note", "import_digest"}


def unpublished_changes() -> dict[Pack, int]:
    """For each pack: items added, changed or retired, and one each for routing and the parent."""
    added = Q(items__retired=False, items__approved__isnull=False, items__released=None)
    retired = Q(items__retired=True, items__released__isnull=False)
    packs = Pack.objects.annotate(moved=Count("items", filter=added | retired))
    latest = {release.pack_id: release for release in Release.objects.latest_of_each_pack()}
    changed = _changed()
    return {
        pack: pack.moved + changed[pack.pk] + _beside_items(pack, latest)
        for pack in packs.select_related("parent").order_by("slug")
    }


def _changed() -> Counter[int]:
    """By pack. A later revision is no change if it restores the released one, as undo does.

    But only a release ends a review, so an item that came through one unchanged counts too.
    """
    pins = Pin.objects.filter(release__in=Release.objects.latest_of_each_pack(), under_review=True)
    marked = set(pins.values_list("revision", flat=True))
    items = Item.objects.publishable().filter(
        Q(approved__gt=F("released")) | Q(released__in=pins.values("revision"))
    )
    states = _states(items)
    changed: Counter[int] = Counter()
    alike = []
    for pack, new, old in items.values_list("pack", "approved", "released"):
        if states.get(new) == states.get(old):
            alike.append((pack, new, old))
        else:
            changed[pack] += 1
    doubted = set(doubts([revision for _, *pair in alike for revision in pair]))
    reviewed = marked | doubted
    changed.update(pack for pack, new, old in alike if old in reviewed and new not in doubted)
    return changed


def _states(items: QuerySet[Item]) -> dict[int, list[object]]:
    """What the approved and released revisions of some items state and cite."""
    revisions = Revision.objects.filter(
        Q(pk__in=items.values("approved")) | Q(pk__in=items.values("released"))
    )
    columns = [field.name for field in Revision._meta.fields if field.name not in BOOKKEEPING]
    states = {pk: state for pk, *state in revisions.values_list("pk", *columns)}
    uses = RevisionCitation.objects.filter(revision__in=revisions)
    for revision, citation in uses.values_list("revision", "citation"):
        states.setdefault(revision, []).append(citation)
    return states


def _beside_items(pack: Pack, latest: dict[int, Release]) -> int:
    if not (release := latest.get(pack.pk)):
        return 0
    parent = latest.get(pack.parent_id) if pack.parent_id else None
    repinned = release.parent_id != (parent.pk if parent else None)
    released = Routing.model_validate(release.routing)
    return repinned + bool(routing_of(pack.slug, pack.extra).changes_from(released))
