"""Every page of the admin that belongs to this app, and the tasks on its index."""

from ratings.admin.desk import Task, desk
from ratings.admin.roles import EDIT_PLACES, IMPORT, MANAGE_PEOPLE, MODERATE, OPERATE, SHAPE_TAXONOMY
from ratings.models import Flag, Upload

# By permission: the route, the view and the URL's name.
PAGES = {
    IMPORT: [
        ("imports/", "imports.imports", "imports"),
        ("imports/<int:pk>/undo/", "imports.undo", "import-undo"),
        ("uploads/<int:pk>/", "imports.upload", "upload"),
        ("uploads/<int:pk>/skipped/", "imports.skipped_rows", "upload-skipped"),
    ],
    EDIT_PLACES: [
        ("restaurants/", "restaurants.restaurants", "restaurants"),
        ("restaurants/<int:pk>/", "restaurants.restaurant", "restaurant"),
        ("restaurants/<int:pk>/duplicates/", "restaurants.duplicates", "duplicates"),
        ("restaurants/<int:pk>/merge/", "restaurants.merge", "restaurant-merge"),
        ("restaurants/<int:pk>/menu/", "menus.menu", "menu"),
        ("restaurants/<int:pk>/menu/new/", "menus.add_item", "item-new"),
        ("restaurants/<int:pk>/dishes/", "dishes.dishes", "dishes"),
        ("menu-lines/<int:pk>/", "menus.item", "item"),
        ("dishes/<int:pk>/", "dishes.dish", "dish"),
        ("categories/", "categories.categories", "categories"),
        ("categories/<slug:slug>/", "categories.category", "category"),
    ],
    MODERATE: [
        ("flags/", "moderation.flags", "flags"),
        ("restaurants/<int:pk>/reviews/", "moderation.reviews", "reviews"),
        ("reviews/<int:pk>/", "moderation.review", "review"),
    ],
    MANAGE_PEOPLE: [
        ("people/", "people.people", "people"),
        ("people/new/", "people.person", "person-new"),
        ("people/<int:pk>/", "people.person", "person"),
    ],
    SHAPE_TAXONOMY: [
        ("taxonomy/", "taxonomy.tree", "taxonomy"),
        ("taxonomy/export/", "taxonomy.export", "taxonomy-export"),
        ("taxonomy/import/", "taxonomy.import_file", "taxonomy-import"),
        ("taxonomy/changes/", "taxonomy.changes", "taxonomy-changes"),
        ("taxonomy/changes/<int:pk>/undo/", "taxonomy.undo", "taxonomy-undo"),
        ("taxonomy/aspects/<slug:slug>/", "taxonomy.aspect", "aspect"),
        ("taxonomy/aspects/<slug:slug>/<slug:action>/", "taxonomy.edit", "aspect-edit"),
        ("teach/<slug:slug>/", "learning.new_aspects.teach", "teach"),
        ("suggestions/", "learning.suggestions.suggestions", "suggestions"),
        ("suggestions/<int:pk>/", "learning.suggestions.accept", "suggestion"),
        ("weights/", "weights.parents", "weights"),
        ("weights/<slug:slug>/", "weights.weigh", "weigh"),
        ("occasions/", "occasions.occasions", "occasions"),
        ("occasions/new/", "occasions.occasion", "occasion-new"),
        ("occasions/<int:pk>/", "occasions.occasion", "occasion"),
    ],
    OPERATE: [
        ("operations/", "operations.operations", "operations"),
        ("retraining/", "learning.retraining.retraining", "retraining"),
    ],
}

TASKS = [
    Task(
        "Restaurants and reviews",
        "Imports",
        "Bring in restaurants, menus and reviews from files, or take an import back.",
        "admin:imports",
        IMPORT,
        lambda: Upload.objects.filter(state=Upload.State.CHECKED).count(),
    ),
    Task(
        "Restaurants and reviews",
        "Restaurants, menus and dishes",
        "Mark a place closed, edit its menu, tidy its dishes, or merge its duplicates.",
        "admin:restaurants",
        EDIT_PLACES,
    ),
    Task(
        "Restaurants and reviews",
        "Categories",
        "Rename, merge and split the kinds of dish that restaurants are compared on.",
        "admin:categories",
        EDIT_PLACES,
    ),
    Task(
        "Keep it running",
        "Flags",
        "See what visitors have reported. Hide a review, or a person’s name in one.",
        "admin:flags",
        MODERATE,
        lambda: Flag.objects.open().filter(kind=Flag.Kind.ABUSIVE).values("review").distinct().count(),
    ),
    Task(
        "Keep it running",
        "Background work",
        "What is waiting, being read and failed, and whether a worker is alive.",
        "admin:operations",
        OPERATE,
    ),
    Task("Keep it running", "People", "Add people, and give them roles.", "admin:people", MANAGE_PEOPLE),
    Task(
        "Shape the ratings",
        "Aspects",
        "Add, rename, move, merge and retire the things that restaurants are rated on.",
        "admin:taxonomy",
        SHAPE_TAXONOMY,
    ),
    Task(
        "Shape the ratings",
        "Suggested aspects",
        "What diners keep speaking of that no aspect fits well.",
        "admin:suggestions",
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
    Task(
        "Shape the ratings",
        "Retraining",
        "Teach the reader and the matcher from accepted labels. See before and after, and roll back.",
        "admin:retraining",
        OPERATE,
    ),
]


def lay_out() -> None:
    for permission, pages in PAGES.items():
        for route, view, name in pages:
            desk.page(route, f"ratings.admin.{view}", name, permission)
    for task in TASKS:
        desk.offer(task)
