"""Three kinds of data, kept apart.

Given (imports, restaurants, menus, reviews, photos) is never altered by the pipeline. Decided (the taxonomy, pins,
labels) is made by people, and outlives every model and import. Derived (readings, ratings, the queue) can be deleted
and rebuilt from the other two.
"""

from ratings.models.dishes import Category, Dish, DishPin
from ratings.models.queue import Pending, Progress
from ratings.models.readings import Mention, Opinion, Reading
from ratings.models.restaurants import City, Cuisine, MenuItem, Restaurant
from ratings.models.results import AspectRating, CategoryRating, DishRating, Snapshot, Summary, Typical
from ratings.models.reviews import Photo, Review
from ratings.models.taxonomy import Alias, Aspect, Judgement
from ratings.models.users import User

__all__ = [
    "Alias",
    "Aspect",
    "AspectRating",
    "Category",
    "CategoryRating",
    "City",
    "Cuisine",
    "Dish",
    "DishPin",
    "DishRating",
    "Judgement",
    "Mention",
    "MenuItem",
    "Opinion",
    "Pending",
    "Photo",
    "Progress",
    "Reading",
    "Restaurant",
    "Review",
    "Snapshot",
    "Summary",
    "Typical",
    "User",
]
