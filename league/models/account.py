from django.db import models


class Invitation(models.Model):
    """A link at which one person makes their account, once."""

    key_hash = models.CharField(max_length=64, unique=True)
    organiser = models.BooleanField()
    by = models.CharField(max_length=200, blank=True)  # empty for the link that the first start prints
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation {self.pk}"
