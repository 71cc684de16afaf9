"""What one search may draw on: the cached catalogue, and what admins edit, read afresh."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from ratings.models import Aspect, Occasion, OccasionWeight
from ratings.search.catalogue import Catalogue
from ratings.search.places import Label
from ratings.search.query import Query
from ratings.search.shelf import shelf
from ratings.taxonomy import FOOD_SAFETY, Slug, Taxonomy


@dataclass(frozen=True, slots=True)
class Preset:
    """An occasion, with its weights on the live tree."""

    slug: str
    name: str
    other_names: tuple[str, ...]
    weights: dict[Slug, int]


class Guide:
    """Make one for each request."""

    def __init__(self) -> None:
        self.catalogue: Catalogue = shelf.current()

    @cached_property
    def tree(self) -> Taxonomy:
        tree: Taxonomy = Aspect.objects.taxonomy()
        return tree

    @cached_property
    def aspects(self) -> dict[Slug, Label]:
        """Those that may filter, sort and weigh."""
        return {slug: Label(slug, self.tree.label(slug)) for slug in self.tree.nodes if slug != FOOD_SAFETY}

    def live(self, slug: str) -> Slug | None:
        """The aspect that a slug in an old link or an occasion now means, if there is one to rank by."""
        slug = slug if slug in self.tree.nodes else self.tree.aliases.get(slug, "")
        return slug if slug in self.aspects else None

    @cached_property
    def occasions(self) -> dict[str, Preset]:
        weights: dict[int, dict[Slug, int]] = defaultdict(dict)
        for occasion, slug, weight in OccasionWeight.objects.order_by("pk").values_list("occasion", "aspect", "weight"):
            if aspect := self.live(slug):
                weights[occasion][aspect] = max(weight, weights[occasion].get(aspect, 0))
        return {
            row.slug: Preset(row.slug, row.name, tuple(row.other_names.split(",")), weights[row.pk])
            for row in Occasion.objects.all()
        }

    def weights(self, query: Query) -> dict[Slug, int]:
        """The occasion's weights, as the diner has adjusted them."""
        preset = self.occasions[query.occasion].weights if query.occasion else {}
        return {aspect: weight for aspect, weight in {**preset, **query.weights}.items() if weight}
