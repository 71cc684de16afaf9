"""Suggestions for what a diner has typed so far."""

from dataclasses import dataclass
from heapq import nsmallest

from ratings.dishes.words import FILLERS, split_words
from ratings.search.guide import Guide
from ratings.search.index import name_words
from ratings.search.places import Place
from ratings.search.vocabulary import Kind, Term, Vocabulary, is_idle, run_together

SHORTEST = 2
MOST_PHRASES = 5
MOST_PLACES = 5
LONGEST_TAIL = 3


@dataclass(frozen=True, slots=True)
class Completion:
    """`text` is the whole search, with its last words finished."""

    text: str
    kind: Kind


@dataclass(frozen=True, slots=True)
class Suggestions:
    completions: tuple[Completion, ...] = ()
    places: tuple[Place, ...] = ()


def suggest(guide: Guide, text: str, city: str = "") -> Suggestions:
    if len("".join(split_words(text))) < SHORTEST:
        return Suggestions()
    found = places(guide, text, city)
    return Suggestions(completions(Vocabulary(guide), text, forgiving=not found), found)


def completions(vocabulary: Vocabulary, text: str, forgiving: bool) -> tuple[Completion, ...]:
    typed = text.split()
    found: dict[Term, Completion] = {}
    for cut in range(max(0, len(typed) - LONGEST_TAIL), len(typed)):
        tail = split_words(" ".join(typed[cut:]))
        if not tail or (cut and is_idle(tail[0])) or (len(tail) > 1 and tail[0] in FILLERS):
            continue
        # The last word is unfinished, so "a" may be the start of "asian" and "s" no plural.
        key = run_together(tail[:-1]) + tail[-1]
        if len(key) < SHORTEST:
            continue
        phrases = vocabulary.starting(key) or vocabulary.starting(run_together(tail) or key)
        for phrase, term in phrases or (vocabulary.like(key) if forgiving else []):
            words = phrase if term.kind in (Kind.CITY, Kind.CUISINE) else phrase.lower()
            found.setdefault(term, Completion(" ".join([*typed[:cut], words]), term.kind))
        if found:
            break
    return tuple(found.values())[:MOST_PHRASES]


def places(guide: Guide, text: str, city: str) -> tuple[Place, ...]:
    catalogue = guide.catalogue
    words = name_words(text)
    found = catalogue.names.resembling(words, shortest_start=1) or catalogue.named(text)

    def likelihood(place: Place) -> tuple[bool, bool, bool, int, int]:
        starts_so = "".join(name_words(place.name)).startswith("".join(words))
        elsewhere = bool(city) and (not place.city or place.city.slug != city)
        return not starts_so, elsewhere, place.closed, -place.reviews, place.id

    return tuple(nsmallest(MOST_PLACES, (catalogue.places[pk] for pk in found), key=likelihood))
