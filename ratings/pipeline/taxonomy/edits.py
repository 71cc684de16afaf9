"""Making a change to the stored taxonomy: it is logged, and the ratings follow in the background."""

from django.db import models, transaction
from django.db.models import Value
from django.db.models.functions import Concat
from django.utils.http import int_to_base36

from ratings.models import Alias, Aspect, Judgement, TreeEdit, User
from ratings.pipeline import queue, snapshots, work
from ratings.pipeline.taxonomy import changes
from ratings.pipeline.taxonomy.changes import Change, Proposal
from ratings.pipeline.taxonomy.shapes import Refused, Shape
from ratings.scoring.dishes import slugs_by_quality
from ratings.taxonomy import ROOT, Slug, Taxonomy


def current() -> Shape:
    return Shape(Aspect.objects.taxonomy(), Judgement.objects.order_by("pk").by_parent())


def propose(change: Change, shape: Shape) -> Proposal:
    proposal = change(shape)
    if proposal.shape == shape and proposal.shape.tree.children == shape.tree.children:
        raise Refused("That would change nothing.")
    return proposal


@transaction.atomic
def make(change: Change, editor: User | None = None) -> TreeEdit:
    """Raises Refused, with the reason, if the change does not fit the tree as it is now."""
    # The root's row is never deleted, so editors take turns on it.
    list(Aspect.objects.filter(slug=ROOT).select_for_update())
    before = current()
    summary, after = propose(change, before)
    _store(after)
    if alters_ratings(before, after):
        queue.rate_all_again(only_aspects=slugs_by_quality(before.tree) == slugs_by_quality(after.tree))
    snapshots.hurry()
    work.wake()
    return TreeEdit.objects.create(summary=summary[:500], editor=editor, before=before.as_json(), after=after.as_json())


def undoing(edit: TreeEdit) -> Change:
    if edit.undone:
        raise Refused("That change has been undone already.")
    before, after = Shape.from_json(edit.before), Shape.from_json(edit.after)
    return lambda shape: changes.revert(shape, before, after, f"Undo: {edit.summary}")


@transaction.atomic
def undo(edit: TreeEdit, editor: User | None = None) -> TreeEdit:
    """An aspect that the edit added is retired, not deleted, since opinions and labels may bear its slug by now."""
    change = undoing(TreeEdit.objects.select_for_update().get(pk=edit.pk))
    TreeEdit.objects.filter(pk=edit.pk).update(undone=True)
    return make(change, editor)


def alters_ratings(before: Shape, after: Shape) -> bool:
    """Names and descriptions are looked up as each page is made."""
    structures = [(shape.tree.children, shape.tree.aliases, shape.judgements) for shape in (before, after)]
    return structures[0] != structures[1]


def _store(shape: Shape) -> None:
    Alias.objects.all().delete()
    Judgement.objects.all().delete()
    # A plain QuerySet, since treebeard's would take a node's children with it.
    rows: models.QuerySet[Aspect] = models.QuerySet(Aspect)
    rows.exclude(slug__in=shape.tree.nodes).delete()
    # Paths are unique at every moment, so the old ones first get out of the way.
    rows.update(path=Concat(Value("-"), "path"))
    paths = _paths(shape.tree)
    aspects = [
        Aspect(
            slug=slug,
            name=node.name,
            description=node.description,
            path=paths[slug],
            depth=len(paths[slug]) // Aspect.steplen,
            numchild=len(shape.tree.children[slug]),
        )
        for slug, node in shape.tree.nodes.items()
    ]
    fields = ["name", "description", "path", "depth", "numchild"]
    rows.bulk_create(aspects, update_conflicts=True, update_fields=fields, unique_fields=["slug"])
    Alias.objects.bulk_create(Alias(slug=slug, aspect_id=at) for slug, at in shape.tree.aliases.items())
    Judgement.objects.bulk_create(
        Judgement(parent_id=parent, first_id=first, second_id=second, ratio=ratio)
        for parent, comparisons in shape.judgements.items()
        for (first, second), ratio in comparisons.items()
    )


def _paths(tree: Taxonomy) -> dict[Slug, str]:
    """Treebeard's materialised paths: the parent's, then the node's place among its siblings."""
    paths: dict[Slug, str] = {}
    for slug, node in tree.nodes.items():
        place = tree.children[node.parent].index(slug) + 1 if node.parent else 1
        paths[slug] = paths.get(node.parent or "", "") + int_to_base36(place).upper().zfill(Aspect.steplen)
    return paths
