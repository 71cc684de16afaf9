from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """A diner, annotator or admin."""
