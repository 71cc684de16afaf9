from typing import Any

from django.core.management import BaseCommand

from eatery_site.secret_key import given_key, keep_key, new_key

COST = "Everyone is signed out, and reviewers' names in later imports will not match those in earlier ones."


class Command(BaseCommand):
    help = f"Change the site's secret key to EATERY_SECRET_KEY, or to a generated one if that is not set. {COST}"
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        keep_key(given_key() or new_key())
        self.stdout.write("The key is changed. Restart the site and its workers, on every machine.")
