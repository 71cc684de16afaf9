"""Whether an opinion is implicit: that is, whether no word of its sentence names the aspect itself."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from ratings.dishes.words import singular
from ratings.reading.labels import LabelledOpinion
from ratings.taxonomy import Node

# An opinion on one of these is about the very thing that its target names.
THINGS = frozenset({"restaurant", "food", "dish", "drinks", "staff"})


def is_implicit(opinion: LabelledOpinion, sentence: str, aspect: Node) -> bool:
    if aspect.slug in THINGS and (opinion.target or aspect.slug == "dish"):
        return False
    return _words(sentence).isdisjoint(_naming_words(aspect))


def search_words(aspect: Node) -> str:
    """What an annotator might type to find it, beside its name and description."""
    return " ".join(table.get(aspect.slug, "") for table in _tables().values())


def _naming_words(aspect: Node) -> frozenset[str]:
    """An aspect that an admin has added is named by the words of its name."""
    return _words(_tables()["naming"].get(aspect.slug, aspect.name)) - {"and", "of", "the"}


def _words(text: str) -> frozenset[str]:
    return frozenset(map(singular, re.findall(r"\w+", text.casefold())))


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "aspect_words.toml").read_text(encoding="utf-8"))
