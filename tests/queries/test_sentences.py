from ratings.models import Aspect, AspectRating, CategoryRating, DishRating
from ratings.queries import sentences


def test_the_sentences_behind_a_rating_add_up_to_it(demo):
    tree = Aspect.objects.taxonomy()
    here = {"restaurant__slug": "yuzuriha-ramen-san-francisco"}
    pairs = [
        *((r, sentences.on_aspect(r.restaurant, tree, r.aspect)) for r in AspectRating.objects.filter(**here)),
        *((r, sentences.on_dish(r.dish_id, tree, r.aspect)) for r in DishRating.objects.filter(**here)),
        *(
            (r, sentences.on_category(r.restaurant, r.category_id, r.pooled))
            for r in CategoryRating.objects.filter(**here)
        ),
    ]
    assert len(pairs) > 30
    for rating, witnesses in pairs:
        counts = witnesses.counts()
        assert (counts.total(), counts["good"], counts["bad"]) == (rating.reviews, rating.positive, rating.negative)
        assert len(witnesses.quotes(witnesses.reviews())) == rating.reviews
