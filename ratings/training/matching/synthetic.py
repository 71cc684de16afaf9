"""Made-up mentions of real menus' dishes, for the cases that labelled reviews hold few of."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from random import Random

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.lexicon import Rank, written_lexicon
from ratings.dishes.matchers.names import Name, read_name
from ratings.dishes.menu import fold_menu
from ratings.dishes.words import keywords
from ratings.evaluation.links import LabelledMenu

NAMED = 12
TAKEN_OFF = 4
MAINS = ("beef", "chicken", "crab", "duck", "lamb", "pork", "salmon", "shrimp", "tofu", "tuna")
DISHES = ("burger", "burrito", "curry", "omelette", "pizza", "risotto", "salad", "sandwich", "soup", "taco")
SIDES = ("bread", "fries", "ice cream", "kimchi", "mashed potatoes", "polenta", "rice", "slaw")
PLAIN = ("Classic", "House", "Plain", "Regular", "Traditional")
FANCY_NAMES = [
    " ".join(words)
    for words in product(
        ("Harbour", "Grandpa's", "Midnight", "Royal", "Village"), ("Delight", "Feast", "Pride", "Treat", "Wonder")
    )
]

Words = tuple[str, ...]


def make_up_mentions(restaurant: str, menu: Sequence[Item], random: Random) -> LabelledMenu:
    """Mentions of a changed copy of the menu: a few dishes are taken off, and some are described or renamed."""
    dishes = [Item(dish.name, dish.description) for dish in fold_menu(menu) if _is_plain(dish.name)]
    random.shuffle(dishes)
    gone, kept = dishes[:TAKEN_OFF], dishes[TAKEN_OFF:]
    names = [read_name(dish.name) for dish in kept]
    items = list(_with_descriptions(kept, random)) if random.random() < 0.5 else kept
    listed = [set(keywords(f"{item.name} {item.description}")) for item in items]

    def having(words: Words) -> list[int]:
        return [item for item, its_words in enumerate(listed) if its_words >= set(keywords(" ".join(words))) - {"dish"}]

    labels: dict[Words, int | None] = {}
    lookalikes = [_title(read_name(dish.name)) for dish in gone]
    lookalikes += [swapped for name in names[:NAMED] for swapped in _swapped(_title(name), random)]
    for words in lookalikes:
        if not having(words) and not any(set(_title(name)) <= set(words) for name in names):
            labels[words] = None
    for item, name in enumerate(names[:NAMED]):
        for words in (_shortened(name, random), *_by_ingredient(items[item])):
            if having(words) == [item]:
                labels[_slipped(words, random)] = item
        # A verdict on what comes with a dish is no verdict on the dish.
        side = keywords(random.choice(items[item].description.split(",")))
        if items[item].name not in FANCY_NAMES and side and not any(set(side) & set(other.words) for other in names):
            labels[side] = None
    for head in _bare_categories([_title(name) for name in names]):
        labels[head] = None
        if random.random() < 0.3:  # "The naan" is no one of five, unless one of them is the plain one.
            labels[head] = len(items)
            items.append(Item(f"{random.choice(PLAIN)} {head[0]}"))
    phrases = [" ".join(words) for words in labels]
    reviews = [Mentions(phrase, [(0, len(phrase))]) for phrase in phrases]
    return LabelledMenu(restaurant, items, reviews, [[item] for item in labels.values()])


def _is_plain(name: str) -> bool:
    """Lines with numbers are mostly wines, which nobody names as they are printed."""
    return bool(keywords(name)) and not any(map(str.isdigit, name))


def _title(name: Name) -> Words:
    return name.words[: name.title]


@cache
def _garnishes() -> list[str]:
    terms = written_lexicon().terms.values()
    return [
        *SIDES * 10,
        *sorted({" ".join(term.usual) for term in terms if term.rank == Rank.SIDE or "trimmings" in term.roles}),
    ]


def _with_descriptions(dishes: Sequence[Item], random: Random) -> Iterator[Item]:
    """Few real menus have descriptions. A dish under a fancy name is known by its description alone."""
    fancy = random.sample(FANCY_NAMES, len(FANCY_NAMES))
    for dish in dishes:
        title, _, rest = dish.name.replace(" with ", ", ").partition(", ")
        description = dish.description or ", ".join(filter(None, [rest, *random.sample(_garnishes(), 3)]))
        if fancy and random.random() < 0.25:
            yield Item(fancy.pop(), f"{title}, {description}")
        else:
            yield Item(title, description)


def _shortened(name: Name, random: Random) -> Words:
    title, trimmings = _title(name), name.words[name.title :]
    return random.choice(
        [
            title,
            title[-2:],
            title[-1:],
            title[:1] + title[1:][-1:],
            title[1:] + title[:1],
            title[-2:] + (("with", *trimmings[:2]) if trimmings else ("dish",)),
        ]
    )


def _by_ingredient(item: Item) -> list[Words]:
    """As in "the goat cheese salad" for a beet salad that has some, or "the oxtail" for a Sunday Supper."""
    name, lead = read_name(item.name), read_name(item.description)
    if item.name in FANCY_NAMES:
        return [(word,) for word in _title(lead) if read_name(word).sense.rank >= Rank.MAIN]
    return [(*_title(lead)[-2:], _title(name)[-1])] if lead.words and name.sense.rank == Rank.DISH else []


def _swapped(title: Words, random: Random) -> Iterator[Words]:
    """The title with another main ingredient, and as another kind of dish."""
    for kind in (MAINS, DISHES):
        if len(title) > 1 and (swap := next((word for word in title if word in kind), None)):
            other = random.choice(kind)
            yield tuple(other if word == swap else word for word in title)


def _bare_categories(titles: list[Words]) -> list[Words]:
    heads = Counter(title[-1:] for title in titles)
    return [head for head, count in heads.most_common(2) if count > 2 and head not in titles]


def _slipped(words: Words, random: Random) -> Words:
    """One time in three, a letter of the longest word is dropped, doubled, swapped or changed."""
    word = max(words, key=len)
    if len(word) < 5 or random.random() > 1 / 3:
        return words
    at = random.randrange(1, len(word) - 1)
    pair = random.choice([word[at + 1], word[at] + word[at : at + 2], word[at + 1] + word[at], "e" + word[at + 1]])
    return tuple(word[:at] + pair + word[at + 2 :] if other == word else other for other in words)
