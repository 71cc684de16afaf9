"""Made-up mentions of real menus' dishes, for the cases that labelled reviews hold few of."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers.names import Name, read_name
from ratings.dishes.menu import fold_menu
from ratings.evaluation.links import LabelledMenu

DISHES_A_MENU = 16
TAKEN_OFF = 0.25


def make_up_mentions(restaurant: str, menu: Sequence[Item], random: Random) -> LabelledMenu:
    """Some dishes are taken off the menu, so that their names are lookalikes of what is left. The rest are misnamed."""
    dishes = [(dish, name) for dish in fold_menu(menu) if (name := read_name(dish.name)).words]
    dishes = [(dish, name) for dish, name in dishes if not any(word.isdigit() for word in name.words)]  # wine lists
    random.shuffle(dishes)
    cut = int(min(len(dishes), DISHES_A_MENU) * TAKEN_OFF)
    gone, kept = [name for _, name in dishes[:cut]], [name for _, name in dishes[cut:]]
    items = [_described(dish.name, dish.description, random) for dish, _ in dishes[cut:]]
    labels: dict[tuple[str, ...], int | None] = {}
    for name in gone:
        title = name.words[: name.title]
        if not any(set(title) <= set(other.words) or set(other.words[: other.title]) <= set(title) for other in kept):
            labels[title] = None
    for item, name in enumerate(kept[: DISHES_A_MENU - cut]):
        words = _shortened(name, random)
        if sum(set(words) - {"with", "dish"} <= set(other.words) for other in kept) == 1:
            labels[_slipped(words, random)] = item
    titles = [name.words[: name.title] for name in kept]
    heads = Counter(title[-1] for title in titles)
    labels |= {(head,): None for head, count in heads.most_common(2) if count > 2 and (head,) not in titles}
    phrases = [" ".join(words) for words in labels]
    reviews = [Mentions(phrase, [(0, len(phrase))]) for phrase in phrases]
    return LabelledMenu(restaurant, items, reviews, [[item] for item in labels.values()])


def _described(name: str, description: str, random: Random) -> Item:
    """Few real menus have descriptions, so some have one made out of the end of their name."""
    title, _, rest = name.replace(" with ", ", ").partition(", ")
    return Item(title, f"{rest} {description}") if rest and random.random() < 0.5 else Item(name, description)


def _shortened(name: Name, random: Random) -> tuple[str, ...]:
    title, trimmings = name.words[: name.title], name.words[name.title :]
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


def _slipped(words: tuple[str, ...], random: Random) -> tuple[str, ...]:
    """One time in three, a letter of the longest word is dropped, doubled, swapped or changed."""
    word = max(words, key=len)
    if len(word) < 5 or random.random() > 1 / 3:
        return words
    at = random.randrange(1, len(word) - 1)
    pair = random.choice([word[at + 1], word[at] + word[at : at + 2], word[at + 1] + word[at], "e" + word[at + 1]])
    return tuple(word[:at] + pair + word[at + 2 :] if other == word else other for other in words)
