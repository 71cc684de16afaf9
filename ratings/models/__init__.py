"""Three kinds of data, kept apart.

Given (imports, restaurants, menus, reviews, photos) is never altered by the pipeline. Decided (the taxonomy, pins,
labels) is made by people, and outlives every model and import. Derived (readings, ratings, the queue) can be deleted
and rebuilt from the other two.
"""

from ratings.models.dishes import Category, CategoryPin, Dish, DishPin, LinkPin
from ratings.models.flags import Flag
from ratings.models.imports import Import, ImportedFile, MenuItemVersion, PhotoVersion, RestaurantVersion, ReviewVersion
from ratings.models.labels import Label, MentionLabel
from ratings.models.occasions import Occasion, OccasionWeight
from ratings.models.queue import Pending, Progress
from ratings.models.readings import Mention, Opinion, Reading
from ratings.models.restaurants import City, Cuisine, MenuItem, Restaurant
from ratings.models.results import AspectRating, CategoryRating, DishRating, Snapshot, Summary, Typical
from ratings.models.reviews import Photo, Review
from ratings.models.taxonomy import Alias, Aspect, Judgement
from ratings.models.trends import History, Tally, Trend
from ratings.models.users import User

__all__ = [
    "Alias",
    "Aspect",
    "AspectRating",
    "Category",
    "CategoryPin",
    "CategoryRating",
    "City",
    "Cuisine",
    "Dish",
    "DishPin",
    "DishRating",
    "History",
    "Flag",
    "Import",
    "ImportedFile",
    "Judgement",
    "Label",
    "LinkPin",
    "Mention",
    "MentionLabel",
    "MenuItem",
    "MenuItemVersion",
    "Occasion",
    "OccasionWeight",
    "Opinion",
    "Pending",
    "Photo",
    "PhotoVersion",
    "Progress",
    "Reading",
    "Restaurant",
    "RestaurantVersion",
    "Review",
    "ReviewVersion",
    "Snapshot",
    "Summary",
    "Tally",
    "Trend",
    "Typical",
    "User",
]
