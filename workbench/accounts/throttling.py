"""How django-axes counts failed sign-ins."""

from axes.utils import reset
from django.http import HttpRequest

from workbench.models import User


def name_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Names match in any letter case, so failures must be counted in any letter case too."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return _counted_as(name)


def forgive(user: User) -> None:
    reset(username=_counted_as(user.username))


def _counted_as(name: str) -> str:
    # Upper case, as PostgreSQL compares: it takes a dotless i for an i.
    return name.strip().upper()
