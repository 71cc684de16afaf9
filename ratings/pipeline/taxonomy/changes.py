"""The changes that can be made to a taxonomy. Each is a function of its shape, so it can be shown before it is made."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple, TypeVar

from ratings.pipeline.taxonomy.shapes import Refused, Shape, checked_judgements, checked_tree
from ratings.scoring import judging
from ratings.scoring.tree import Comparisons, Judgements
from ratings.taxonomy import ROOT, Node, Slug, default_taxonomy

V = TypeVar("V")


class Proposal(NamedTuple):
    summary: str
    shape: Shape


Change = Callable[[Shape], Proposal]


def add(shape: Shape, slug: Slug, parent: Slug | None, name: str, description: str = "") -> Proposal:
    after = reshaped(shape, [*shape.tree.nodes.values(), Node(slug, parent, name, description)], shape.tree.aliases)
    return Proposal(f"Add {after.name(slug)} under {after.name(parent or ROOT)}", after)


def describe(shape: Shape, slug: Slug, name: str, description: str) -> Proposal:
    node = _live(shape, slug)
    nodes = {**shape.tree.nodes, slug: replace(node, name=name, description=description)}
    summary = f"Describe “{name}”" if name == node.name else f"Rename “{node.name}” to “{name}”"
    return Proposal(summary, reshaped(shape, nodes.values(), shape.tree.aliases))


def move(shape: Shape, slug: Slug, parent: Slug | None, before: Slug | None = None) -> Proposal:
    """Put the aspect, with all that is under it, last under the parent, or else before one of its children."""
    moved = replace(_live(shape, slug), parent=parent)
    nodes = [node for node in shape.tree.nodes.values() if node.slug != slug]
    nodes.insert(next((at for at, node in enumerate(nodes) if node.slug == before), len(nodes)), moved)
    after = reshaped(shape, nodes, shape.tree.aliases)
    where = (
        f"before {after.name(before)}"
        if before and before in after.tree.nodes
        else f"under {after.name(parent or ROOT)}"
    )
    return Proposal(f"Move {after.name(slug)} {where}", after)


def merge(shape: Shape, slug: Slug, into: Slug) -> Proposal:
    """Its opinions count at the other aspect from now on, and its children move there."""
    gone, heir = _live(shape, slug), _live(shape, into)
    if slug == ROOT:
        raise Refused(f"“{gone.name}” is the root, and gives the overall score. It cannot be merged or retired.")
    if slug in shape.tree.lineage(into):
        raise Refused(f"That would make a cycle: “{heir.name}” is “{gone.name}”, or lies under it.")
    nodes = [replace(n, parent=into) if n.parent == slug else n for n in shape.tree.nodes.values() if n != gone]
    aliases = {alias: into if at == slug else at for alias, at in {**shape.tree.aliases, slug: slug}.items()}
    return Proposal(f"Merge “{gone.name}” into “{heir.name}”", reshaped(shape, nodes, aliases))


def retire(shape: Shape, slug: Slug) -> Proposal:
    """It gets no rating of its own any more. What is said of it still counts, at its parent."""
    return Proposal(f"Retire “{_live(shape, slug).name}”", merge(shape, slug, _live(shape, slug).parent or ROOT).shape)


def bring_back(shape: Shape, slug: Slug) -> Proposal:
    """A merged or retired aspect returns with its opinions, under the one at which they have counted meanwhile."""
    if slug not in shape.tree.aliases:
        raise Refused(f"“{slug}” is not merged or retired.")
    usual = default_taxonomy().nodes.get(slug) or Node(slug, None, slug.replace("-", " ").capitalize())
    nodes = [*shape.tree.nodes.values(), replace(usual, parent=shape.tree.aliases[slug])]
    aliases = {alias: at for alias, at in shape.tree.aliases.items() if alias != slug}
    return Proposal(f"Bring back “{usual.name}”", reshaped(shape, nodes, aliases))


def weigh(shape: Shape, parent: Slug, comparisons: Comparisons | None) -> Proposal:
    """With no comparisons, the parent's branches are weighed by how much they are spoken of."""
    name = _live(shape, parent).name
    judgements = {slug: pairs for slug, pairs in shape.judgements.items() if slug != parent}
    if comparisons is not None:
        judgements[parent] = checked_judgements(shape, parent, comparisons)
    return Proposal(
        f"Weigh “{name}” by {'counts' if comparisons is None else 'judgement'}", Shape(shape.tree, judgements)
    )


def replace_all(
    shape: Shape, nodes: Iterable[Node], aliases: Mapping[Slug, Slug], judgements: Judgements, summary: str
) -> Proposal:
    """Any slug that the new tree leaves out is retired, so that no opinion is left without a node."""
    tree = checked_tree(nodes, aliases)
    known = {*tree.nodes, *tree.aliases}
    left_out = {
        slug: tree.resolve(next(above for above in shape.tree.lineage(shape.tree.resolve(slug)) if above in known))
        for slug in (*shape.tree.nodes, *shape.tree.aliases)
        if slug not in known
    }
    bare = Shape(checked_tree(tree.nodes.values(), {**aliases, **left_out}), {})
    return Proposal(summary, Shape(bare.tree, {p: checked_judgements(bare, p, c) for p, c in judgements.items()}))


def revert(shape: Shape, before: Shape, after: Shape, summary: str) -> Proposal:
    """Take back the step from `before` to `after`, and keep what has been done since."""
    nodes = _reverted(shape.tree.nodes, before.tree.nodes, after.tree.nodes)
    if shape.tree.children == after.tree.children:
        nodes = {slug: nodes[slug] for slug in before.tree.nodes}
    aliases = _reverted(shape.tree.aliases, before.tree.aliases, after.tree.aliases)
    # What counted at an aspect that now goes is retired along with it.
    aliases = {slug: at for slug, at in aliases.items() if at in nodes or slug not in shape.tree.aliases}
    tree = replace_all(shape, nodes.values(), aliases, {}, summary).shape.tree
    judgements = _reverted(shape.judgements, before.judgements, after.judgements)
    return Proposal(summary, Shape(tree, _carried_over(judgements, Shape(tree, {}))))


def _reverted(now: Mapping[Slug, V], before: Mapping[Slug, V], after: Mapping[Slug, V]) -> dict[Slug, V]:
    changed = [slug for slug in {**before, **after} if before.get(slug) != after.get(slug)]
    if since := next((slug for slug in changed if now.get(slug) != after.get(slug)), None):
        raise Refused(f"A later change also touched “{since}”. Undo that one first.")
    kept = {slug: value for slug, value in now.items() if slug in before or slug not in changed}
    return kept | {slug: before[slug] for slug in changed if slug in before}


def reshaped(shape: Shape, nodes: Iterable[Node], aliases: Mapping[Slug, Slug]) -> Shape:
    tree = checked_tree(nodes, aliases)
    return Shape(tree, _carried_over(shape.judgements, Shape(tree, {})))


def _carried_over(judgements: Judgements, shape: Shape) -> Judgements:
    return {
        parent: _fitted(comparisons, shape.branches(parent), shape)
        for parent, comparisons in judgements.items()
        if parent in shape.tree.nodes and 2 <= len(shape.branches(parent)) <= judging.MOST_BRANCHES
    }


def _fitted(comparisons: Comparisons, branches: list[Slug], shape: Shape) -> Comparisons:
    """Two branches that merge add their weights, and a new one gets the mean. Other pairs stay as they were judged."""
    judged = list(dict.fromkeys(slug for pair in comparisons for slug in pair))
    given = {pair: judging.on_the_scale(ratio) for pair, ratio in judging.by_pair(branches, comparisons).items()}
    if set(judged) == set(branches):
        return given
    inherited = defaultdict(list)
    for slug, weight in zip(judged, judging.weigh(judged, comparisons).weights, strict=True):
        inherited[shape.tree.resolve(slug)].append(weight)
    weights = {slug: sum(inherited[slug]) for slug in branches if inherited[slug]}
    afresh = judging.from_weights({slug: weights.get(slug) or fmean(weights.values()) for slug in branches})
    untouched = {slug for slug in judged if len(inherited[slug]) == 1}
    mixed = afresh | {pair: ratio for pair, ratio in given.items() if untouched.issuperset(pair)}
    return mixed if judging.weigh(branches, mixed).acceptable else afresh


def _live(shape: Shape, slug: Slug) -> Node:
    if slug not in shape.tree.nodes:
        raise Refused(f"“{slug}” is not in the tree. Someone may just have merged or retired it.")
    return shape.tree.nodes[slug]
