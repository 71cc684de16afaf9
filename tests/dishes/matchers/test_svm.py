from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers import load_matcher
from ratings.dishes.matchers.svm import bag_of_words


def test_the_bag_of_words_stops_at_the_sentence():
    text = "We sat. I had fried rice today. It rained."
    assert bag_of_words(text, 14, 24) == ["after today", "before had", "before i", "in fried", "in rice"]


def test_only_food_reaches_the_second_stage():
    menu = [Item("Patio Platter"), Item("Chicken Curry"), Item("Duck Fried Rice")]
    review = Mentions("The patio was quiet. I ordered the duck friend rice.", [(4, 9), (35, 51)])
    assert load_matcher("substring").match(menu, [review]) == [[0, None]]
    assert load_matcher("svm").match(menu, [review]) == [[None, 2]]
