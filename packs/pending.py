"""What waits to be published, counted without an audit or an archive, for lists and Home."""

from collections import Counter

from django.db.models import Count, F, Q

from curation.models import Item, Pack, Revision, RevisionCitation
from curation.routing import Routing, routing_of
from packs.models import Release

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
    """By pack. A later revision is no change if it restores the released one, as undo does."""
    items = Item.objects.publishable().filter(approved__gt=F("released"))
    revisions = Revision.objects.filter(
        Q(pk__in=items.values("approved")) | Q(pk__in=items.values("released"))
    )
    columns = [field.name for field in Revision._meta.fields if field.name not in BOOKKEEPING]
    states = {pk: state for pk, *state in revisions.values_list("pk", *columns)}
    uses = RevisionCitation.objects.filter(revision__in=revisions)
    for revision, citation in uses.values_list("revision", "citation"):
        states.setdefault(revision, []).append(citation)
    pointers = items.values_list("pack", "approved", "released")
    return Counter(pack for pack, new, old in pointers if states.get(new) != states.get(old))


def _beside_items(pack: Pack, latest: dict[int, Release]) -> int:
    if not (release := latest.get(pack.pk)):
        return 0
    parent = latest.get(pack.parent_id) if pack.parent_id else None
    repinned = release.parent_id != (parent.pk if parent else None)
    released = Routing.model_validate(release.routing)
    return repinned + bool(routing_of(pack.slug, pack.extra).changes_from(released))
