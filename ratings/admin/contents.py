"""Every page of the admin that belongs to this app, and the tasks on its index."""

from ratings.admin.desk import Task, desk
from ratings.admin.roles import EDIT_PLACES, IMPORT, MANAGE_PEOPLE, MODERATE, OPERATE, SHAPE_TAXONOMY
from ratings.models import Flag, Upload

# By permission: the route, the view and the URL's name.
PAGES = {
    SHAPE_TAXONOMY: [
        ("taxonomy/", "taxonomy.tree", "taxonomy"),
        ("taxonomy/export/", "taxonomy.export", "taxonomy-export"),
        ("taxonomy/import/", "taxonomy.import_file", "taxonomy-import"),
        ("taxonomy/changes/", "taxonomy.changes", "taxonomy-changes"),
        ("taxonomy/changes/<int:pk>/undo/", "taxonomy.undo", "taxonomy-undo"),
        ("taxonomy/aspects/<slug:slug>/", "taxonomy.aspect", "aspect"),
        ("taxonomy/aspects/<slug:slug>/<slug:action>/", "taxonomy.edit", "aspect-edit"),
        ("weights/", "weights.parents", "weights"),
        ("weights/<slug:slug>/", "weights.weigh", "weigh"),
        ("occasions/", "occasions.occasions", "occasions"),
        ("occasions/new/", "occasions.occasion", "occasion-new"),
        ("occasions/<int:pk>/", "occasions.occasion", "occasion"),
    ],
}

TASKS = [
    Task(
        "Shape the ratings",
        "Aspects",
        "Add, rename, move, merge and retire the things that restaurants are rated on.",
        "admin:taxonomy",
        SHAPE_TAXONOMY,
    ),
    Task(
        "Shape the ratings",
        "Weights",
        "Say how much each aspect counts in the score above it, and see how the ranking would move.",
        "admin:weights",
        SHAPE_TAXONOMY,
    ),
    Task(
        "Shape the ratings",
        "Occasions",
        "What matters on a date, with children or in a hurry, for diners to search by.",
        "admin:occasions",
        SHAPE_TAXONOMY,
    ),
]


def lay_out() -> None:
    for permission, pages in PAGES.items():
        for route, view, name in pages:
            desk.page(route, f"ratings.admin.{view}", name, permission)
    for task in TASKS:
        desk.offer(task)
