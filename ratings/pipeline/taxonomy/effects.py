"""What a change to the taxonomy would touch, in words."""

from collections import defaultdict
from collections.abc import Iterator

from ratings.pipeline.taxonomy.shapes import Shape
from ratings.taxonomy import Slug, Taxonomy


def differences(before: Shape, after: Shape) -> Iterator[str]:
    for slug in after.tree.nodes:
        yield from _of_a_live_aspect(before, after, slug)
    for slug, heir in after.tree.aliases.items():
        if slug in before.tree.nodes:
            yield (
                f"{before.name(slug)} leaves the tree. Its opinions and labels count at {after.name(heir)}, "
                "and its links and its place in occasions lead there."
            )
        elif before.tree.aliases.get(slug) != heir:
            yield f"What was said of “{slug}” counts at {after.name(heir)}."


def _of_a_live_aspect(before: Shape, after: Shape, slug: Slug) -> Iterator[str]:
    old, new, name = before.tree.nodes.get(slug), after.tree.nodes[slug], after.name(slug)
    if old is None:
        arrival = "comes back with its opinions," if slug in before.tree.aliases else "is new,"
        yield f"{name} {arrival} under {after.name(new.parent or slug)}."
        return
    if old.name != new.name:
        yield f"{before.name(slug)} is called {name}. Its slug, and so its links, stay the same."
    if old.description != new.description:
        yield f"{name} is described as “{new.description}”" if new.description else f"{name} has no description."
    if old.parent and new.parent and old.parent != new.parent:
        yield f"{name} moves from {before.name(old.parent)} to {after.name(new.parent)}."
    was, now = before.tree.children[slug], after.tree.children[slug]
    if was != now and set(was) == set(now):
        yield f"The aspects under {name} change their order."
    elif before.judgements.get(slug) != after.judgements.get(slug):
        yield f"{name} is weighed by {'new judgements' if slug in after.judgements else 'counts'}."


def rescored(before: Shape, after: Shape) -> list[Slug]:
    """The aspects whose scores may change, from the root down."""
    was, now = _counted_at(before.tree), _counted_at(after.tree)
    directly = (
        slug
        for slug in after.tree.nodes
        if was[slug] != now[slug]
        or set(before.tree.children.get(slug, ())) != set(after.tree.children[slug])
        or before.judgements.get(slug) != after.judgements.get(slug)
    )
    above = {ancestor for slug in directly for ancestor in after.tree.lineage(slug)}
    return [slug for slug in after.tree.nodes if slug in above]


def displaced(before: Shape, after: Shape) -> list[Slug]:
    """The aspects that move or leave the tree."""
    return [
        slug
        for slug, node in before.tree.nodes.items()
        if slug not in after.tree.nodes or after.tree.nodes[slug].parent != node.parent
    ]


def _counted_at(tree: Taxonomy) -> dict[Slug, set[Slug]]:
    slugs = defaultdict(set)
    for slug in (*tree.nodes, *tree.aliases):
        slugs[tree.resolve(slug)].add(slug)
    return slugs
