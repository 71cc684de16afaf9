"""A few restaurants whose opinions are given, not read, so that what a search should find is known exactly."""

import datetime

from django.utils.text import slugify

from ratings.models import Category, City, Cuisine, Dish, Mention, Opinion, Restaurant, Review
from ratings.pipeline import derived, snapshots
from ratings.pipeline.evidence import gather
from ratings.pipeline.rate import results

LATEST = datetime.date(2019, 6, 1)
SPANS = {"sentence_start": 0, "sentence_end": 4}


def restaurant(name, city="San Francisco", cuisines=(), says=None, dishes=(), last=LATEST, **fields):
    """`says` maps an aspect to its votes, one a review. A dish is (name, category, votes)."""
    city = city and City.objects.get_or_create(slug=slugify(city), name=city)[0]
    place = Restaurant.objects.create(slug=slugify(name), name=name, city=city, **fields)
    place.cuisines.set(Cuisine.objects.get_or_create(slug=slugify(c), name=c)[0] for c in cuisines)
    says = says or {}
    count = max(map(len, [*says.values(), *(votes for _, _, votes in dishes)]), default=0)
    reviews = Review.objects.bulk_create(Review(restaurant=place, text="Text", date=last) for _ in range(count))
    judged = [(aspect, None, review, vote) for aspect, votes in says.items() for review, vote in zip(reviews, votes)]  # noqa: B905
    for dish_name, kind, votes in dishes:
        category = kind and Category.objects.get_or_create(slug=slugify(kind), name=kind)[0]
        dish = Dish.objects.create(restaurant=place, key=f"+{slugify(dish_name)}", name=dish_name, category=category)
        mentions = Mention.objects.bulk_create(
            Mention(review=review, restaurant=place, dish=dish, category=category, start=0, end=4, **SPANS)
            for review in reviews[: len(votes)]
        )
        judged += [("dish", mention, mention.review, vote) for mention, vote in zip(mentions, votes, strict=True)]
    common = {"restaurant": place, "confidence": 1, "implicit": False, **SPANS}
    Opinion.objects.bulk_create(
        Opinion(aspect=aspect, mention=mention, review=review, sentiment=vote, score=vote, **common)
        for aspect, mention, review, vote in judged
    )
    for table in results(gather(place.pk)):
        derived.store(place.pk, table)
    return place


def take_snapshot():
    snapshots.hurry()
    assert snapshots.refresh_if_due()


def at(address, postcode, latitude, longitude):
    return {"address": address, "postcode": postcode, "latitude": latitude, "longitude": longitude}


def build():
    japanese = ["Japanese", "Ramen"]
    restaurant(
        "Hush Noodle",
        cuisines=japanese,
        price_level=2,
        says={"noise": [5] * 8, "parking": [4] * 5, "service": [4] * 8, "speed": [2] * 8, "mood": [5] * 8},
        dishes=[("Shoyu Ramen", "Ramen", [4] * 10)],
        **at("12 Valencia Street", "94110", 37.760, -122.420),
    )
    restaurant(
        "Thunder Bowl",
        cuisines=japanese,
        price_level=1,
        says={"noise": [1] * 8, "parking": [4] * 5, "speed": [5] * 8, "worthiness": [5] * 8, "mood": [2] * 8},
        dishes=[("Tonkotsu Ramen", "Ramen", [5] * 12), ("Garlic Fries", "Fries", [4] * 4)],
        **at("90 Mission St", "94103", 37.769, -122.420),
    )
    restaurant(
        "Three Raves",
        cuisines=japanese,
        says={"noise": [5] * 3},
        dishes=[("Miso Ramen", "Ramen", [5] * 3)],
        **at("4 Ocean Ave", "94122", 37.760, -122.500),
    )
    restaurant(
        "Café Doña Inés",
        cuisines=["Mexican", "Latin American"],
        price_level=4,
        says={"food": [5] * 30, "families": [5] * 4, "outdoors": [5] * 4, "dietary": [4] * 4, "food-safety": [1] * 3},
        dishes=[("Fish Tacos", "Tacos", [5] * 6), ("Aubergine Dip", "Eggplant", [4] * 3)],
    )
    restaurant("The Quiet Patio", cuisines=["American"], price_level=3, says={"food": [3] * 6, "noise": [2] * 4})
    restaurant("Old Anchor", closed=True, cuisines=japanese, dishes=[("Shio Ramen", "Ramen", [5] * 40)])
    restaurant("Dusty Spoon", price_level=1, says={"food": [2] * 5}, last=datetime.date(2015, 3, 1))
    restaurant("Brand New", cuisines=["North Indian"], price_level=2)
    restaurant(
        "Masala Yard",
        "Los Angeles",
        ["Indian"],
        says={"food": [4] * 9, "worthiness": [5] * 4},
        last=datetime.date(2012, 1, 1),
    )
    take_snapshot()
