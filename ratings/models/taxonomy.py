"""Decided: the tree of aspects, and how its branches are weighed."""

from collections import defaultdict
from typing import Any

from django.db import models
from django.db.models import Q
from treebeard.mp_tree import MP_Node, MP_NodeManager

from ratings.scoring.tree import Judgements
from ratings.taxonomy import ROOT, Node, Slug, Taxonomy


class AspectManager(MP_NodeManager):  # type: ignore[misc]
    def taxonomy(self) -> Taxonomy:
        slug_at: dict[str, Slug] = {}
        nodes = {}
        for path, slug, name, description in self.values_list("path", "slug", "name", "description"):
            slug_at[path] = slug
            nodes[slug] = Node(slug, slug_at.get(path[: -self.model.steplen]), name, description)
        return Taxonomy(nodes, dict(Alias.objects.values_list("slug", "aspect")))

    def plant(self, tree: Taxonomy) -> None:
        def branch(slug: Slug) -> dict[str, Any]:
            node = tree.nodes[slug]
            return {
                "data": {"slug": slug, "name": node.name, "description": node.description},
                "children": [branch(child) for child in tree.children[slug]],
            }

        self.load_bulk([branch(ROOT)])


class Aspect(MP_Node):  # type: ignore[misc]
    slug = models.SlugField(unique=True, help_text="It never changes, since opinions and links refer to it.")
    name = models.CharField(max_length=100)
    description = models.CharField(max_length=300, blank=True)

    objects = AspectManager()

    def __str__(self) -> str:
        return str(self.name)


class Alias(models.Model):
    """The slug of a merged or retired aspect, and the aspect at which its opinions now count."""

    slug = models.SlugField(primary_key=True)
    aspect = models.ForeignKey(Aspect, models.PROTECT, to_field="slug", related_name="aliases")

    class Meta:
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return self.slug


class JudgementQuerySet(models.QuerySet["Judgement"]):
    def by_parent(self) -> Judgements:
        judgements: dict[Slug, dict[tuple[Slug, Slug], float]] = defaultdict(dict)
        for parent, first, second, ratio in self.values_list("parent", "first", "second", "ratio"):
            judgements[parent][first, second] = ratio
        return dict(judgements)


class Judgement(models.Model):
    """Under `parent`, `first` matters `ratio` times as much as `second`. The parent itself stands for its own votes."""

    parent = models.ForeignKey(Aspect, models.CASCADE, to_field="slug", related_name="judgements")
    first = models.ForeignKey(Aspect, models.CASCADE, to_field="slug", related_name="+")
    second = models.ForeignKey(Aspect, models.CASCADE, to_field="slug", related_name="+")
    ratio = models.FloatField()

    objects = JudgementQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["parent", "first", "second"], name="one_judgement_per_pair"),
            models.CheckConstraint(condition=Q(ratio__range=(0.11, 9)), name="ratio_on_saatys_scale"),
        ]

    def __str__(self) -> str:
        return f"{self.first_id} to {self.second_id}: {self.ratio:g}"
