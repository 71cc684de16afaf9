import secrets
from hashlib import sha256

from django.contrib.auth.models import AbstractUser
from django.db import models


def digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class User(AbstractUser):
    """A diner, annotator or admin."""

    token_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)

    def set_password(self, raw_password: str | None) -> None:
        """Whoever knew the old password may have made a token with it."""
        super().set_password(raw_password)
        self.token_digest = ""

    def replace_token(self) -> str:
        """A new API token. Only its digest is kept, so a copy of the database gives nobody a way in."""
        token = secrets.token_urlsafe(30)
        self.token_digest = digest(token)
        self.save(update_fields=["token_digest"])
        return token
