"""The tree of aspects, apart from any database."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files

Slug = str

ROOT = "restaurant"
# It feeds its parent, but a score would accuse on the word of a model, so it is only ever shown as quotes.
FOOD_SAFETY = "food-safety"


@dataclass(frozen=True, slots=True)
class Node:
    slug: Slug
    parent: Slug | None
    name: str = ""
    description: str = ""


@dataclass(frozen=True)
class Taxonomy:
    """`nodes` lists each parent before its children. `aliases` leads from merged and retired slugs to live ones."""

    nodes: Mapping[Slug, Node]
    aliases: Mapping[Slug, Slug] = field(default_factory=dict)

    @cached_property
    def children(self) -> dict[Slug, list[Slug]]:
        children: dict[Slug, list[Slug]] = {slug: [] for slug in self.nodes}
        for node in self.nodes.values():
            if node.parent:
                children[node.parent].append(node.slug)
        return children

    def label(self, slug: Slug) -> str:
        """Beside other aspects, the root is not "Restaurant"."""
        return "Overall" if slug == ROOT else self.nodes[slug].name

    def resolve(self, slug: Slug) -> Slug:
        """The node at which opinions with this slug count."""
        return slug if slug in self.nodes else self.aliases.get(slug, ROOT)

    def lineage(self, slug: Slug) -> list[Slug]:
        """The node, its parent, and so on up to the root."""
        parent = self.nodes[slug].parent
        return [slug, *self.lineage(parent)] if parent else [slug]

    def under(self, slug: Slug) -> list[Slug]:
        """Every slug whose opinions count at or under the node, aliases included."""
        return [other for other in (*self.nodes, *self.aliases) if slug in self.lineage(self.resolve(other))]


@cache
def default_taxonomy() -> Taxonomy:
    """The tree that a new site starts with, and that the shipped reader knows."""
    rows = csv.DictReader((files("ratings") / "taxonomy.csv").read_text(encoding="utf-8").splitlines())
    return Taxonomy({r["slug"]: Node(r["slug"], r["parent"] or None, r["name"], r["description"]) for r in rows})
