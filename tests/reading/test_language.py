import sys

import pytest

from ratings.reading.language import detect_language


@pytest.mark.parametrize(
    "text",
    [
        "Yum!",
        "gud",
        "fast service",
        "10/10",
        "❤️❤️",
        "Tacos al pastor, carne asada, chile relleno and horchata: all great",
        "Paneer tikka, dal makhani and gulab jamun were ossum yaar, must try",
        "The 小笼包 were the best that I have had outside Shanghai.",
        "La comida es muy buena y barata. In English: the food is very good and cheap, and the people are kind.",
    ],
)
def test_short_and_mixed_reviews_are_english(text):
    assert detect_language(text) == "en"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Muy buena comida", "es"),
        ("Das Essen war kalt.", "de"),
        ("Pessimo servizio, mai più", "it"),
        ("很好吃", "zh"),
        ("Очень вкусно", "ru"),
        ("האוכל היה מצוין והשירות מהיר", "he"),
        ("खाना बहुत अच्छा था और सेवा भी तेज़ थी", "hi"),
        ("Maden var kold, og tjeneren var uhøflig hele aftenen. Vi kommer aldrig tilbage til dette sted.", "da"),
    ],
)
def test_other_languages_get_their_code(text, code):
    assert detect_language(text) == code


def test_no_character_is_refused():
    for start in range(0, sys.maxunicode, 4096):
        assert detect_language("".join(map(chr, range(start, start + 4096))))
