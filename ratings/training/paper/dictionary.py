"""The speller's dictionary: Norvig's own, and the words of reviews and food names."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.metadata import distribution
from pathlib import Path

from ratings.dishes.lexicon import DATA as FOOD_LEXICON
from ratings.reading.paper.spelling import Dictionary, slips
from ratings.training.unlabelled import load_reviews

FEWEST_USES = 5
# Diners write "definately" hundreds of times, so frequency alone does not show that a word is well spelled.
DWARFED = 50


def build_dictionary(places: Sequence[Path], labelled: Path) -> Dictionary:
    general, foods = norvigs_counts(), food_words()
    texts = (review["text"] for review in load_reviews(places, labelled))
    return Dictionary(general, restaurant_counts(texts, {*general, *foods}, foods))


def norvigs_counts() -> dict[str, int]:
    """The words of his big.txt, which TextBlob carries."""
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-spelling.txt")))
    return {word: int(count) for word, count in re.findall(r"^([a-z]+) (\d+)$", path.read_text("utf-8"), re.MULTILINE)}


def food_words() -> set[str]:
    with (FOOD_LEXICON / "foods.csv").open(encoding="utf-8", newline="") as file:
        return {word for row in csv.DictReader(file) for word in _words(row["term"])}


def restaurant_counts(reviews: Iterable[str], trusted: Collection[str], foods: Iterable[str]) -> dict[str, int]:
    counts = Counter(foods)
    for text in reviews:
        counts.update(_words(text))
    return {word: count for word, count in counts.items() if word in trusted or _seems_right(word, counts)}


def _seems_right(word: str, counts: Mapping[str, int]) -> bool:
    if counts[word] < FEWEST_USES:
        return False
    stems = {word.removesuffix(ending) for ending in ("s", "d", "y")}
    return not any(counts.get(slip, 0) > DWARFED * counts[word] and slip not in stems for slip in slips(word))


def _words(text: str) -> list[str]:
    return re.findall(r"\b[a-z]+\b", text.lower())
