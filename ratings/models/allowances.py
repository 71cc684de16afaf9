"""How much of a limit each visitor has used. Every web process shares the database, and it answers without Redis."""

from datetime import timedelta

from django.db import models, transaction
from django.utils import timezone

# Whoever adds a row clears away up to this many lapsed ones, so the table needs no sweeper.
CLEARED_AT_ONCE = 100


class Allowances(models.QuerySet["Allowance"]):
    def spend(self, key: str, amount: int, limit: int, period: timedelta) -> timedelta | None:
        """None if the amount fits the limit. Otherwise nothing is spent, and this is how long until it renews."""
        now = timezone.now()
        # Only a read, so that a flood which is being refused takes no lock.
        if exhausted := self.filter(key=key, renews__gt=now, used__gt=limit - amount).first():
            return exhausted.renews - now
        with transaction.atomic():
            allowance, new = self.select_for_update().get_or_create(key=key, defaults={"renews": now + period})
            if allowance.renews <= now:
                allowance.used, allowance.renews = 0, now + period
            if allowance.used + amount > limit:
                return allowance.renews - now
            self.filter(key=key).update(used=allowance.used + amount, renews=allowance.renews)
            if new:
                lapsed = self.select_for_update(skip_locked=True).filter(renews__lte=now)
                self.filter(key__in=list(lapsed.values_list("key", flat=True)[:CLEARED_AT_ONCE])).delete()
        return None


class Allowance(models.Model):
    key = models.CharField(max_length=64, primary_key=True, help_text="A keyed hash of the action and the visitor.")
    used = models.PositiveIntegerField(default=0)
    renews = models.DateTimeField(db_index=True)

    objects = Allowances.as_manager()

    def __str__(self) -> str:
        return f"{self.used} used until {self.renews}"
