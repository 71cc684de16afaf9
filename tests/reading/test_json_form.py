from ratings.reading.json_form import reading_as_json
from ratings.reading.results import Mention, Opinion, Reading, Span


def test_the_fixed_form():
    text = "The pizza was tiny. I had cola."
    first, pizza = Span(0, 19), Span(4, 9)
    opinions = (
        Opinion("portion", 2, 2.1, 0.93, True, first, pizza, Span(14, 18)),
        Opinion("experience", 4, 3.9, 0.5, False, first, None, None),
    )
    reading = Reading("en", opinions, (Mention(pizza, first), Mention(Span(26, 30), Span(20, 31))))
    assert reading_as_json(text, reading, [12, None]) == {
        "language": "en",
        "opinions": [
            {"aspect": "portion", "sentiment": 2, "score": 2.1, "confidence": 0.93, "implicit": True}
            | {"target": {"text": "pizza", "start": 4, "end": 9}, "opinion": {"text": "tiny", "start": 14, "end": 18}},
            {"aspect": "experience", "sentiment": 4, "score": 3.9, "confidence": 0.5, "implicit": False}
            | {"target": None, "opinion": None},
        ],
        "dishes": [
            {"text": "pizza", "start": 4, "end": 9, "item": 12, "sentiment": 2},
            {"text": "cola", "start": 26, "end": 30, "item": None, "sentiment": 3},
        ],
    }
