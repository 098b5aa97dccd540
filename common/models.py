from django.db import models
from django.utils import timezone


class Recorded(models.Model):
    """Something that a person did, with who and when.

    `by` is a name rather than a key, since commands run without an account.
    """

    by = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Activity(Recorded):
    """A line of the activity log. It reads as a sentence: by, action, subject."""

    action = models.CharField(max_length=60, db_index=True)
    subject = models.TextField()
    detail = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "activities"

    def __str__(self) -> str:
        return f"{self.by} {self.action} {self.subject}"
