"""Turns what a diner types into a query: "quiet ramen with parking in san francisco" into four filters."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from ratings.dishes.lexicon import load_lexicon
from ratings.dishes.words import FILLERS, singular, split_words
from ratings.search.guide import Guide
from ratings.search.index import name_words
from ratings.search.query import Query
from ratings.search.vocabulary import (
    CHEAP,
    LONGEST_PHRASE,
    Kind,
    Term,
    Vocabulary,
    english_words,
    is_idle,
    is_refusing,
    run_together,
)
from ratings.sources.addresses import SHORT_FORMS

T = TypeVar("T")

MOST_WORDS = 24
SHORTEST_START = 5
# Words that name dishes in this many restaurants mean the dish, though some restaurant's name holds them too.
WIDELY_SERVED = 3
NEAR_KM = 2.0
VALUE = "worthiness"
PRICE_SIGNS = re.compile(r"(?<!\S)[$£€₹]{1,4}(?!\S)")


@dataclass(frozen=True, slots=True)
class Understood:
    """`called` are the restaurants whose whole name was typed, and `namesakes` others whose names hold the words."""

    query: Query
    ignored: tuple[str, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()
    called: frozenset[int] = frozenset()
    namesakes: frozenset[int] = frozenset()
    near_me: bool = False
    lost: bool = False
    """Something was asked for, and none of it was understood."""


@dataclass(slots=True, eq=False)
class Word:
    text: str
    term: Term | None = None
    used: bool = False

    @property
    def free(self) -> bool:
        return not self.term and not self.used

    @property
    def open(self) -> bool:
        """It may yet mean something."""
        return self.free and not is_idle(self.text)

    def means(self, kind: Kind) -> bool:
        return self.term is not None and self.term.kind is kind


def understand(text: str, start: Query, guide: Guide) -> Understood:
    """Add the text's filters to those of `start`."""
    return Reader(text, start, guide).read() if text.strip() else Understood(start)


class Reader:
    """Each step claims the words that it can explain, surest first."""

    def __init__(self, text: str, start: Query, guide: Guide) -> None:
        self.text, self.query, self.guide, self.catalogue = text, start, guide, guide.catalogue
        self.vocabulary = Vocabulary(guide)
        words = split_words(text)
        self.words = [Word(word) for word in words[:MOST_WORDS]]
        self.ignored = words[MOST_WORDS:]
        self.corrections: list[tuple[str, str]] = []

    def read(self) -> Understood:
        start = self.query
        self.claim_phrases(self.exact_term)
        called = self.called()
        if not called:
            self.claim_phrases(self.misspelt_term)
        self.take_city()
        if self.take_name(called):
            return Understood(self.query, called=called)
        namesakes = frozenset(self.catalogue.names.holding(name_words(joined(self.naming_words()))))
        self.drop_refused()
        self.drop_unknown_friendliness()
        self.take_address(led=True)
        self.take_dish()
        self.take_address(led=False)
        self.take_start_of_name()
        self.take_unserved_dish()
        self.take_terms()
        ignored = (*(word.text for word in self.words if word.open), *self.ignored)
        near_me = any(word.means(Kind.NEAR_ME) for word in self.words)
        lost = self.query == start and not any(word.term for word in self.words) and bool(ignored or not self.words)
        return Understood(self.query, ignored, tuple(self.corrections), called, namesakes, near_me, lost)

    def spans(self, fits: Callable[[Word], bool]) -> Iterator[list[Word]]:
        """Stretches of words that fit, longest first."""
        for length in range(LONGEST_PHRASE, 0, -1):
            for first in range(len(self.words) - length + 1):
                span = self.words[first : first + length]
                if all(map(fits, span)):
                    yield span

    def claim_phrases(self, find: Callable[[list[Word]], Term | None]) -> None:
        for span in self.spans(lambda word: word.free):
            if term := find(span):
                for word in span:
                    word.term = term

    def exact_term(self, span: list[Word]) -> Term | None:
        texts = [word.text for word in span]
        if texts == ["la"]:
            # Elsewhere it is the article in "a la carte" and "La Fiamma".
            return self.vocabulary.exactly("la") if span[0] is self.words[-1] else None
        if texts[0] in FILLERS or texts[-1] in FILLERS:
            return None
        return self.vocabulary.exactly(run_together(texts))

    def misspelt_term(self, span: list[Word]) -> Term | None:
        texts = [word.text for word in span]
        if is_idle(texts[-1]) or all(map(self.is_known, texts)):
            return None
        phrases = []
        # A short word beside a phrase is within a slip or two of it, and must not be swallowed.
        if not is_idle(texts[0]) and min(len(texts[0]), len(texts[-1])) > 2:
            phrases = self.vocabulary.like(run_together(texts)) or self.vocabulary.like("".join(texts))
        if not phrases and span[-1] is self.words[-1] and len("".join(texts)) >= SHORTEST_START:
            phrases = self.vocabulary.starting("".join(texts))
        if not phrases:
            return None
        self.corrections.append((" ".join(texts), phrases[0].text))
        return phrases[0].term

    def is_known(self, word: str) -> bool:
        """A word in one dish's name may be some reviewer's slip, and does not count."""
        key, catalogue = singular(word), self.catalogue
        return (
            is_idle(word)
            or word in english_words()
            or bool(catalogue.names.count(key) or catalogue.addresses.count(word))
            or load_lexicon().knows(key)
            or catalogue.dishes.names.count(key) > 1
        )

    def naming_words(self) -> list[Word]:
        """The words that could be a restaurant's name: all but the city and idle words."""
        return [word for word in self.words if not is_idle(word.text) and not word.means(Kind.CITY)]

    def called(self) -> frozenset[int]:
        beside_city = [word for word in self.words if not word.means(Kind.CITY)]
        for words in (self.words, beside_city, self.naming_words()):
            places = self.catalogue.whole_names.holding(["".join(name_words(joined(words)))])
            if (terms := {word.term for word in self.naming_words()}) != {None} and len(terms) == 1:
                # "Rooftop" alone is a need, though "The Rooftop" is a name.
                typed = [word.text for word in words]
                places = {pk for pk in places if split_words(self.catalogue.places[pk].name) == typed}
            if words and places:
                return frozenset(places)
        return frozenset()

    def take_city(self) -> None:
        cities = [word.term.slug for word in self.words if word.term and word.term.kind is Kind.CITY]
        if cities:
            self.query = replace(self.query, city=cities[-1])

    def take_name(self, called: frozenset[int]) -> bool:
        """Read it all as a name, if it fits one, and some of it is neither a filter nor a well-known dish."""
        unexplained = any(word.open for word in self.words)
        if not unexplained and (not called or any(word.term for word in self.words)):
            return False
        name = self.catalogue.places[min(called)].name if called else joined(self.naming_words())
        named = called or self.catalogue.named(name)
        if not called and name in english_words() and not self.catalogue.names.count(singular(name)):
            return False
        if not named or (not called and (self.is_address_led() or self.is_widely_served(name))):
            return False
        # Whoever asks for a restaurant by name wants it, in whichever city they were looking.
        here = any((city := self.catalogue.places[place].city) and city.slug == self.query.city for place in named)
        self.query = replace(self.query, name=name, city=self.query.city if here else "")
        return True

    def is_widely_served(self, dish: str) -> bool:
        return len(self.catalogue.dishes.restaurants_with(name_words(dish))) >= WIDELY_SERVED

    def is_address_led(self) -> bool:
        return any(self.catalogue.at_address(joined(run), self.query.city) for run in self.runs() if self.lead(run))

    def drop_refused(self) -> None:
        """Filters cannot say "no sushi" or "or thai", and must not be taken to mean the opposite."""
        for position, word in enumerate(self.words):
            if not (word.free and is_refusing(word.text)):
                continue
            rest = self.words[position + 1 :]
            refused = next((other for other in rest if other.term or other.open), None)
            phrase = [word, *(w for w in rest if w is refused or (refused and w.term and w.term is refused.term))]
            self.ignored.append(joined(phrase))
            for other in phrase:
                other.term, other.used = None, True

    def drop_unknown_friendliness(self) -> None:
        """Where no aspect is about dogs, "dog friendly" asks for neither hot dogs nor friendly staff."""
        for pair in pairwise(self.words):
            if pair[0].open and pair[1].text == "friendly":
                self.ignored.append(joined(pair))
                use(pair)

    def runs(self) -> list[list[Word]]:
        """Stretches of neighbouring words that nothing has explained."""
        runs: list[list[Word]] = [[]]
        for word in self.words:
            if word.open or (word.free and runs[-1] and word.text in SHORT_FORMS):
                runs[-1].append(word)
            elif runs[-1]:
                runs.append([])
        return [run for run in runs if run]

    def lead(self, run: list[Word]) -> str:
        """The word before the run, if it says that a place follows."""
        before = [word.text for word in self.words[: self.words.index(run[0])] if word.text not in ("the", "to")]
        return before[-1] if before and before[-1] in ("near", "around", "close", "by", "in", "on", "at") else ""

    def take_address(self, led: bool) -> None:
        for run in self.runs():
            lead = self.lead(run)
            plainly = lead or any(word.text.isdigit() or word.text in ("st", "street", "ave") for word in run)
            if self.query.where or (led and not plainly):
                continue
            if self.catalogue.at_address(joined(run), self.query.city):
                around = lead in ("near", "around", "close", "by") and self.catalogue.locate(
                    joined(run), self.query.city
                )
                self.query = replace(self.query, where=joined(run), within=NEAR_KM if around else self.query.within)
                use(run)

    def take_dish(self) -> None:
        """The longest stretch that names dishes: "tonkotsu ramen" if some place has one, and else "ramen"."""
        has_category = any(word.means(Kind.DISH) for word in self.words)
        spans = self.spans(lambda word: word.free or word.means(Kind.DISH))
        # Of two as long, the later: a chicken biryani is a biryani.
        for span in sorted(spans, key=lambda span: (-len(span), -self.words.index(span[0]))):
            if not all(word.term or word.open for word in (span[0], span[-1])):
                continue
            if has_category and not any(word.term for word in span):
                continue
            if dish := self.dish_named(span):
                self.query = replace(self.query, dish=dish)
                use(span)
                return

    def dish_named(self, span: list[Word]) -> str:
        if (term := span[0].term) and all(word.term is term for word in span):
            return term.slug
        if all(word.text in english_words() for word in span) and not any(map(is_food, span)):
            return ""
        spelt = [self.dish_word(word) for word in span]
        serving = self.catalogue.dishes.restaurants_with(name_words(" ".join(spelt)))
        if not any(place.id in serving for place in self.catalogue.by_city[self.query.city]):
            return ""
        self.corrections += [(w.text, new) for w, new in zip(span, spelt, strict=True) if w.free and w.text != new]
        return " ".join(spelt)

    def dish_word(self, word: Word) -> str:
        if word.free and self.is_known(word.text):
            return word.text
        corrected = self.catalogue.dishes.names.corrected(singular(word.text))
        return word.text if corrected == singular(word.text) else corrected

    def take_start_of_name(self) -> None:
        """ "Kogarashi ramen", for Kogarashi Noodle Bar. A word from the middle of some name is more likely chance."""
        for run in self.runs():
            words = name_words(joined(run))
            places = (self.catalogue.places[place] for place in self.catalogue.names.holding(words))
            if any(name_words(place.name)[: len(words)] == words for place in places):
                self.query = replace(self.query, name=joined(run))
                use(run)
                return

    def take_unserved_dish(self) -> None:
        """A food that nobody here serves is understood all the same, so that the answer is "none", not "what?"."""
        for span in self.spans(lambda word: word.open):
            if not self.query.dish and (food := load_lexicon().get(joined(span))) and food.category:
                self.query = replace(self.query, dish=joined(span))
                use(span)

    def take_terms(self) -> None:
        for level in PRICE_SIGNS.findall(self.text):
            self.query = replace(self.query, prices=added(self.query.prices, len(level)))
        for position, word in enumerate(self.words):
            if word.term and not word.used and not self.take(word.term, position):
                self.ignored.append(word.text)

    def take(self, term: Term, position: int) -> bool:
        query = self.query
        match term.kind:
            case Kind.NEED:
                query = replace(query, needs=added(query.needs, term.slug))
                if position and self.words[position - 1].text == "best" and not query.dish:
                    query = replace(query, sort=term.slug)
            case Kind.CUISINE:
                query = replace(query, cuisines=added(query.cuisines, term.slug))
            case Kind.OCCASION:
                query = replace(query, occasion=term.slug)
            case Kind.PRICE:
                return self.take_price(term)
            case Kind.CITY | Kind.DISH:
                # Search takes one of each, and has chosen.
                return term.slug in (query.city, query.dish)
        self.query = query
        return True

    def take_price(self, term: Term) -> bool:
        """Ask for a price level only where most places have one. Cheap also asks for good value."""
        places = self.catalogue.by_city[self.query.city]
        priced = sum(place.price_level is not None for place in places) * 2 > len(places)
        if priced and not self.query.prices:
            self.query = replace(self.query, prices=(1, 2) if term == CHEAP else (3, 4))
        if term == CHEAP and (value := self.guide.live(VALUE)):
            self.query = replace(self.query, needs=added(self.query.needs, value))
            return True
        return priced


def is_food(word: Word) -> bool:
    """Dishes' names also hold words such as "two" and "healthy"."""
    food = load_lexicon().get(word.text)
    return bool(word.term or (food and (food.category or "trimmings" in food.roles)))


def joined(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def use(words: Sequence[Word]) -> None:
    for word in words:
        word.used = True


def added(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return items if item in items else (*items, item)
