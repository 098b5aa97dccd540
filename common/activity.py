"""Writing to the activity log."""

from common.models import Activity


def record(by: str, action: str, subject: object, detail: str = "") -> None:
    """Log a verb from inside its transaction, so that the log holds exactly what happened."""
    Activity.objects.create(by=by, action=action, subject=str(subject), detail=detail)
