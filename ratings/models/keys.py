from django.db import models


class SecretKey(models.Model):
    """On PostgreSQL, one row, by which every machine comes to the same secret key."""

    digest = models.CharField(max_length=64)
    generated = models.TextField(blank=True, help_text="Empty if the key is given in EATERY_SECRET_KEY.")

    def __str__(self) -> str:
        return self.digest[:8]
