"""Files of made-up reviews: 600 characters long on average, 500 to a restaurant, and in no order."""

import csv
import datetime
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

WORDS = "the a was and we our very not food service table waiter pasta crème brûlée noodles slow lovely cold it’s"
REVIEWS_A_RESTAURANT = 500
FORMS = ["jsonl", "csv", "json", "yelp"]


def made_up(count: int, name: str) -> Iterator[dict[str, Any]]:
    chance = random.Random(name)
    every = WORDS.split()
    plain = [word for word in every if word.isascii()]
    for number in range(count):
        # As in real files, most reviews are plain ASCII.
        words = chance.choices(every if number % 5 == 0 else plain, k=chance.randint(10, 220))
        yield {
            "review_id": f"{chance.getrandbits(64):016x}",
            "business_id": f"{name}-{chance.randrange(max(1, count // REVIEWS_A_RESTAURANT))}-x",
            "text": " ".join(words),
            "stars": chance.randint(1, 5),
            "date": str(datetime.date(2012, 1, 1) + datetime.timedelta(days=chance.randrange(4000))),
        }


def write(folder: Path, form: str, count: int) -> Path:
    """Each folder's restaurants are its own."""
    folder.mkdir()
    name = folder.name
    rows = made_up(count, name)
    with (folder / "restaurants.csv").open("w") as stream:
        stream.write("id,name,city\n")
        stream.writelines(f"{name}-{n}-x,{name} {n},Town\n" for n in range(count // REVIEWS_A_RESTAURANT + 1))
    with (folder / f"reviews.{form.replace('yelp', 'json')}").open("w", encoding="utf-8", newline="") as stream:
        if form == "csv":
            writer = csv.DictWriter(stream, list(next(made_up(1, name))))
            writer.writeheader()
            writer.writerows(rows)
        elif form == "json":
            stream.writelines(f"{',' if n else '['}{json.dumps(row, indent=1)}" for n, row in enumerate(rows))
            stream.write("]")
        else:
            for number, row in enumerate(rows):
                if form == "yelp":
                    row |= {"user_id": f"u{number}", "date": f"{row['date']} {number % 24}:{number % 60:02}:00"}
                stream.write(json.dumps(row) + "\n")
    return folder
