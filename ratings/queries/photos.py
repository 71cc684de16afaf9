from dataclasses import dataclass

from django.db.models import Q, QuerySet

from ratings.models import Photo


@dataclass(frozen=True, slots=True)
class Picture:
    url: str
    caption: str
    dish: int | None


def shown(restaurant: int, dish: int | None = None, review: int | None = None) -> QuerySet[Photo]:
    """The photos of a restaurant, or of one of its dishes or reviews, newest first, without those of hidden reviews."""
    photos = Photo.objects.filter(Q(dish=dish) if dish else Q(), Q(review=review) if review else Q())
    return photos.filter(restaurant=restaurant).exclude(review__hidden=True).order_by("-pk")


def pictures(restaurant: int, dish: int | None = None, review: int | None = None, most: int = 12) -> list[Picture]:
    return [Picture(photo.image.url, photo.caption, photo.dish_id) for photo in shown(restaurant, dish, review)[:most]]
