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
    return _words(sentence).isdisjoint(naming_words(aspect))


def naming_words(aspect: Node) -> frozenset[str]:
    """An aspect that an admin has added is named by the words of its name."""
    return _naming_words().get(aspect.slug) or _words(aspect.name) - {"and", "of", "the"}


def _words(text: str) -> frozenset[str]:
    return frozenset(map(singular, re.findall(r"\w+", text.casefold())))


@cache
def _naming_words() -> dict[str, frozenset[str]]:
    table = tomllib.loads((files(__package__) / "naming_words.toml").read_text(encoding="utf-8"))
    return {slug: _words(words) for slug, words in table.items()}
