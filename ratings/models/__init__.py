"""Three kinds of data, kept apart.

Given (imports, restaurants, menus, reviews, photos) is never altered by the pipeline. Decided (the taxonomy, pins,
labels) is made by people, and outlives every model and import. Derived (readings, ratings, the queue) can be deleted
and rebuilt from the other two.
"""

from ratings.models.allowances import Allowance
from ratings.models.decisions import Correction, Duplicate, Forward, MenuEdit, Redaction, Ruling, TreeEdit
from ratings.models.dishes import Category, CategoryPin, Dish, DishPin, LinkPin
from ratings.models.flags import Flag
from ratings.models.imports import Import, ImportedFile, MenuItemVersion, PhotoVersion, RestaurantVersion, ReviewVersion
from ratings.models.keys import SecretKey
from ratings.models.labels import Label, MentionLabel
from ratings.models.learning import Job, NewAspect, Proposal, Suggestion, Taught
from ratings.models.occasions import Occasion, OccasionWeight
from ratings.models.operations import AspectCount, Heartbeat, ReadBatch
from ratings.models.photo_files import PhotoFile
from ratings.models.queue import Pending, Progress, Snapshot
from ratings.models.readings import Mention, Opinion, Reading
from ratings.models.restaurants import City, Cuisine, MenuItem, Restaurant
from ratings.models.results import AspectRating, CategoryRating, DishRating, Summary, Typical
from ratings.models.reviews import Photo, Review
from ratings.models.taxonomy import Alias, Aspect, Judgement
from ratings.models.trends import History, Tally, Trend
from ratings.models.uploads import Upload, UploadBlock
from ratings.models.users import User

__all__ = [
    "Alias",
    "Allowance",
    "Aspect",
    "AspectCount",
    "AspectRating",
    "Category",
    "CategoryPin",
    "CategoryRating",
    "City",
    "Correction",
    "Cuisine",
    "Dish",
    "DishPin",
    "DishRating",
    "Duplicate",
    "Flag",
    "Forward",
    "Heartbeat",
    "History",
    "Import",
    "ImportedFile",
    "Job",
    "Judgement",
    "Label",
    "LinkPin",
    "Mention",
    "MentionLabel",
    "MenuEdit",
    "MenuItem",
    "MenuItemVersion",
    "NewAspect",
    "Occasion",
    "OccasionWeight",
    "Opinion",
    "Pending",
    "Photo",
    "PhotoFile",
    "PhotoVersion",
    "Progress",
    "Proposal",
    "ReadBatch",
    "Reading",
    "Redaction",
    "Restaurant",
    "RestaurantVersion",
    "Review",
    "ReviewVersion",
    "Ruling",
    "SecretKey",
    "Snapshot",
    "Suggestion",
    "Summary",
    "Tally",
    "Taught",
    "TreeEdit",
    "Trend",
    "Typical",
    "Upload",
    "UploadBlock",
    "User",
]
