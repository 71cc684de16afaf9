"""The words of dish names, in the one form in which menus, mentions and the lexicon are compared."""

import re
import unicodedata
from functools import lru_cache

FILLERS = frozenset(
    "a ai al all alla alle an and au aux by con d de dei del della des di du e el en et for from in its l la las le "  # noqa: SIM905
    "les los my n of on or our over served some that the their these this those to w with y your".split()
)

_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"(?<=\w)['’`´](?=s\b)")
# Letters that Unicode does not split into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"đ": "d", "ø": "o", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "})
_ACCENTS = re.compile("[\u0300-\u036f]")

_IRREGULAR = {
    "leaves": "leaf", "loaves": "loaf", "halves": "half", "calves": "calf", "feet": "foot", "geese": "goose",
    "chilies": "chili", "chillies": "chilli", "sandwiches": "sandwich", "octopi": "octopus", "tiramisus": "tiramisu",
    "menus": "menu", "tofus": "tofu", "aloes": "aloe", "joes": "joe", "roes": "roe", "sloes": "sloe",
}  # fmt: skip
_ENDS_IN_IE_OR_CHE = frozenset(
    "blondie brasserie brioche brownie calorie ceviche charcuterie cookie ganache goodie hoagie krispie patisserie "  # noqa: SIM905
    "quiche rotisserie smoothie sweetie toastie twinkie veggie".split()
)
_NOT_PLURAL = frozenset("anis bordelais brussels calvados cassis chablis frais gras haggis molasses pastis".split())  # noqa: SIM905


def normalise(text: str) -> str:
    """Lower case without accents: "Crème Brûlée" is "creme brulee", and "Chef's" is "chefs"."""
    text = _POSSESSIVE.sub("", text)
    if text.isascii():
        return text.lower().replace("&", " and ")
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN_LETTERS)


def split_words(text: str) -> list[str]:
    """Every word and number, normalised, in order."""
    return _WORD.findall(normalise(text))


@lru_cache(maxsize=100_000)
def singular(word: str) -> str:
    """The singular of a normalised word. The rules are for food: "cookies", "anchovies", "hummus", "quiches"."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 3 or not word.endswith("s") or word.endswith(("ss", "us")) or word in _NOT_PLURAL:
        return word
    if word[:-1] in _ENDS_IN_IE_OR_CHE:
        return word[:-1]
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "xes", "oes")) or (word.endswith("sses") and word != "mousses"):
        return word[:-2]
    return word[:-1]


def keywords(text: str) -> tuple[str, ...]:
    """The words that tell dishes apart, singular and in order: "the Fish & Chips" gives ("fish", "chip")."""
    return tuple(singular(word) for word in split_words(text) if word not in FILLERS)
