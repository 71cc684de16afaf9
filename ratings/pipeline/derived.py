"""One restaurant's rows of a derived table, and storing only those that differ from what is there."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import connection, models

from ratings.pipeline import bulk

compact = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True, slots=True)
class Table:
    """Each row holds `fields`, as the database would give them back. `within` narrows which rows it stands for."""

    model: type[models.Model]
    fields: Sequence[str]
    rows: Sequence[tuple[Any, ...]]
    within: Mapping[str, str] = field(default_factory=dict)

    @property
    def unique(self) -> Sequence[str]:
        """The fields that tell rows apart. A table without any has one row for each restaurant."""
        constraints = self.model._meta.constraints
        return next((rule.fields for rule in constraints if isinstance(rule, models.UniqueConstraint)), ["restaurant"])


def store(restaurant: int, table: Table) -> None:
    """A new review changes a few rows of some hundreds, and each row that is written costs PostgreSQL a dead one."""
    own = table.model._default_manager.filter(restaurant=restaurant, **table.within)
    key = [place for place, name in enumerate(table.fields) if name in table.unique]
    stored = {tuple([row[place] for place in key]): row for row in own.values_list(*table.fields, "pk")}
    changed = [row for row in table.rows if stored.pop(tuple([row[place] for place in key]), ())[:-1] != row]
    if stored:
        own.filter(pk__in=bulk.among(row[-1] for row in stored.values())).delete()
    if changed:
        _upsert(restaurant, table, changed)


def _upsert(restaurant: int, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    names = ["restaurant", *table.fields]
    fields = {field.name: field for field in table.model._meta.concrete_fields}
    column = {name: connection.ops.quote_name(fields[name].column or "") for name in names}
    unique = ", ".join(column[name] for name in table.unique)
    updates = ", ".join(f"{column[name]} = excluded.{column[name]}" for name in names if name not in table.unique)
    columns = zip(names, zip(*((restaurant, *row) for row in rows), strict=True), strict=True)
    encoded = [map(compact, cells) if isinstance(fields[name], models.JSONField) else cells for name, cells in columns]
    bulk.insert(table.model, names, zip(*encoded, strict=True), f"ON CONFLICT ({unique}) DO UPDATE SET {updates}")
