"""A whole taxonomy as a value, and the rules that any must keep."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from typing import Any

from ratings.scoring import judging
from ratings.scoring.ahp import CONSISTENCY_LIMIT
from ratings.scoring.tree import Comparisons, Judgements
from ratings.taxonomy import FOOD_SAFETY, ROOT, Node, Slug, Taxonomy

MOST_ASPECTS = 500
DEEPEST = 10
LONGEST_SLUG, LONGEST_NAME, LONGEST_DESCRIPTION = 50, 100, 300


class Refused(ValueError):
    """The message gives the reason, in words for the person who asked."""


@dataclass(frozen=True)
class Shape:
    tree: Taxonomy
    judgements: Judgements

    def branches(self, parent: Slug) -> list[Slug]:
        """What is weighed under the parent. Its own slug stands for what is said of it in general."""
        return [*self.tree.children[parent], parent]

    def name(self, slug: Slug) -> str:
        return f"“{self.tree.nodes[slug].name}”"

    def as_json(self) -> dict[str, Any]:
        return {
            "nodes": [astuple(node) for node in self.tree.nodes.values()],
            "aliases": dict(self.tree.aliases),
            "judgements": {
                parent: [[*pair, ratio] for pair, ratio in pairs.items()] for parent, pairs in self.judgements.items()
            },
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Shape":
        return cls(
            Taxonomy({row[0]: Node(*row) for row in stored["nodes"]}, stored["aliases"]),
            {parent: {(a, b): ratio for a, b, ratio in rows} for parent, rows in stored["judgements"].items()},
        )


def checked_tree(nodes: Iterable[Node], aliases: Mapping[Slug, Slug]) -> Taxonomy:
    """Siblings keep the order in which they are given."""
    by_slug: dict[Slug, Node] = {}
    for node in nodes:
        _check_words(node)
        if node.slug in by_slug:
            raise Refused(f"The slug “{node.slug}” is taken by “{by_slug[node.slug].name}”. Choose another.")
        if node.slug in aliases:
            raise Refused(f"The slug “{node.slug}” belongs to a merged or retired aspect, and old links still use it.")
        by_slug[node.slug] = node
    if len(by_slug) > MOST_ASPECTS:
        raise Refused(f"A tree can have {MOST_ASPECTS} aspects at most.")
    _check_places(by_slug)
    for alias, target in aliases.items():
        _check_words(Node(alias, None, alias))
        if target not in by_slug:
            raise Refused(f"“{alias}” would count at “{target}”, which is not in the tree.")
    if FOOD_SAFETY in aliases or FOOD_SAFETY in {*aliases.values(), *(node.parent for node in by_slug.values())}:
        raise Refused(
            "Food safety is shown as reports and never as a score, so it stays apart: "
            "it cannot be merged, retired or given aspects of its own."
        )
    return Taxonomy(_from_the_root(by_slug), dict(aliases))


def _check_words(node: Node) -> None:
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", node.slug) or len(node.slug) > LONGEST_SLUG:
        raise Refused(f"“{node.slug[:60]}” is not a slug: use up to {LONGEST_SLUG} of a–z, 0–9 and single hyphens.")
    if not 0 < len(node.name.strip()) <= LONGEST_NAME or "\0" in node.name:
        raise Refused(f"“{node.slug}” needs a name, of up to {LONGEST_NAME} characters.")
    if len(node.description) > LONGEST_DESCRIPTION or "\0" in node.description:
        raise Refused(f"The description of “{node.slug}” must be text of up to {LONGEST_DESCRIPTION} characters.")


def _check_places(nodes: Mapping[Slug, Node]) -> None:
    if ROOT not in nodes or nodes[ROOT].parent:
        raise Refused(f"“{ROOT}” is the root, and gives the overall score. It must stay at the top.")
    for node in nodes.values():
        if not node.parent and node.slug != ROOT:
            raise Refused(f"“{node.name}” would be a second root. Give it a parent.")
        if node.parent and node.parent not in nodes:
            raise Refused(f"“{node.name}” would be under “{node.parent[:60]}”, which is not in the tree.")


def _from_the_root(nodes: Mapping[Slug, Node]) -> dict[Slug, Node]:
    children = defaultdict(list)
    for node in nodes.values():
        children[node.parent].append(node)
    reached: dict[Slug, Node] = {}

    def visit(node: Node, depth: int) -> None:
        if depth > DEEPEST:
            raise Refused(f"“{node.name}” would be more than {DEEPEST} levels deep.")
        reached[node.slug] = node
        for child in children[node.slug]:
            visit(child, depth + 1)

    visit(nodes[ROOT], 1)
    if adrift := next((node for node in nodes.values() if node.slug not in reached), None):
        seen = set()
        while adrift.slug not in seen:
            seen.add(adrift.slug)
            adrift = nodes[adrift.parent or ROOT]
        raise Refused(f"That would make a cycle: “{adrift.name}” would be under itself.")
    return reached


def checked_judgements(shape: Shape, parent: Slug, comparisons: Comparisons) -> Comparisons:
    branches = shape.branches(parent)
    if not 2 <= len(branches) <= judging.MOST_BRANCHES:
        most = judging.MOST_BRANCHES - 1
        raise Refused(f"{shape.name(parent)} can be weighed by judgement only with 1 to {most} aspects under it.")
    for (first, second), ratio in comparisons.items():
        if first == second or not {first, second} <= set(branches):
            raise Refused(f"“{first}” and “{second}” are not two branches of {shape.name(parent)}.")
        if ratio not in judging.SCALE:
            raise Refused(f"{ratio:g} is not on Saaty’s scale: use 1 to 9, or 1/2 to 1/9.")
    if not (priorities := judging.weigh(branches, comparisons)).acceptable:
        advice = judging.advise(branches, comparisons)
        raise Refused(
            f"The judgements under {shape.name(parent)} contradict each other: their consistency ratio is "
            f"{priorities.consistency:.2f}, and must be under {CONSISTENCY_LIMIT}. "
            f"The one that most needs changing compares {shape.name(advice.first)} with {shape.name(advice.second)}."
        )
    return {pair: judging.on_the_scale(ratio) for pair, ratio in judging.by_pair(branches, comparisons).items()}
