"""The hotel sentences of FSQP (by the authors of BvSP) in Eatery's labelled form: a place that the reader reads badly.

Only sentences whose every label has one plain counterpart in the default taxonomy are kept.
"""

import ast
import random
from pathlib import Path

ASPECTS = {
    "hotel": "restaurant",
    "room_overall": "environment",
    "building": "environment",
    "building_hall": "environment",
    "room_interior": "decor",
    "decor": "decor",
    "room_bed": "comfort",
    "room_bedroom": "comfort",
    "room_bathroom": "comfort",
    "room_equipment": "comfort",
    "room_smoke": "comfort",
    "internet": "comfort",
    "building_elevator": "accessibility",
    "service_staff_front-desk": "staff",
    "cleanliness": "cleanliness",
    "location": "location",
    "parking": "parking",
}
SENTIMENTS = {"negative": 2, "neutral": 3, "positive": 4}


def hotel_rows(path: Path) -> list[dict]:
    """In a fixed random order, each sentence once."""
    rows = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        text, written = line.split("####")
        quadruples = ast.literal_eval(written)
        if quadruples and all(category in ASPECTS for _, category, _, _ in quadruples):
            text = text.strip()
            labels = [_label(text, *quadruple) for quadruple in quadruples]
            rows[text] = {"text": text, "sentences": [[0, len(text)]], "labels": labels}
    return random.Random(0).sample(list(rows.values()), len(rows))


def _label(text: str, target: str, category: str, sign: str, words: str) -> dict:
    def find(part: str) -> list[int] | None:
        start = text.find(part.strip())
        return [start, start + len(part.strip())] if part.strip() and start >= 0 else None

    verdict = {"aspect": ASPECTS[category], "sentiment": SENTIMENTS[sign], "implicit": False}
    return {"sentence": [0, len(text)], "target": find(target), "dish": False, "opinion": find(words), **verdict}
