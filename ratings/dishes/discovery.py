"""Finds the dishes that diners name and the menu lacks.

It is a function of all of one restaurant's mentions, its listed dishes and its pins: their order never matters.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ratings.dishes.lexicon import Category, stems
from ratings.dishes.menu import dish_key, display_name
from ratings.dishes.phrases import Form, Phrase, local_spellings, read_phrase, trimmed

# Fewer reviews than this give no score either.
SEVERAL = 3
# A short form means one longer name if that has this share of all the longer names' reviews.
DOMINANT = 0.7
# Names are of like standing if the rarer has this share of the other's reviews.
COMPARABLE = 0.25

Key = str


class Naming(NamedTuple):
    """One mention, and the listed dish that the matcher gave it. A photo's caption has no review, and no say."""

    text: str
    review: Hashable | None
    dish: Key | None = None


class Link(NamedTuple):
    """With no dish, the category is that of the mention's own words."""

    dish: Key | None
    category: Category | None


class Discovery(NamedTuple):
    names: dict[Key, str]
    """The discovered dishes, in their best spelling."""
    links: list[Link]


@dataclass(eq=False, slots=True)
class _Group:
    """The names of one form, and later those merged into them. A listed dish's group has its key."""

    phrase: Phrase
    listed: Key | None = None
    reviews: set[Hashable] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)
    merged_into: "_Group | None" = None
    is_dish: bool = False

    @property
    def order(self) -> str:
        return self.listed or " ".join(sorted(self.phrase.form))

    @property
    def root(self) -> "_Group":
        return self.merged_into.root if self.merged_into else self

    @property
    def size(self) -> int:
        return len(self.reviews)

    def absorb(self, other: "_Group") -> None:
        other.merged_into = self
        self.reviews |= other.reviews
        self.spellings += other.spellings


def discover(
    namings: Sequence[Naming], listed: Mapping[Key, str], pins: Mapping[str, Key | None] | None = None, place: str = ""
) -> Discovery:
    """Link each naming. `listed` holds the names of the dishes known already; `pins` maps spellings to them.

    `place` is the restaurant's name, which a reader may take for a dish's: "I loved Lido".
    """
    pins = pins or {}
    spellings = local_spellings([*listed.values(), *pins], (n.text for n in namings if n.review is not None))
    phrases = {text: read_phrase(text, spellings) for text in {*listed.values(), *pins, *(n.text for n in namings)}}
    own_name = read_phrase(place, spellings).form
    phrases |= {
        text: replace(phrase, category=None, orderable=False)
        for text, phrase in phrases.items()
        if not phrase.bare and (phrase.form == own_name or (phrase.form < own_name and not phrase.category))
    }
    pinned = {phrases[spelling].form or spelling.casefold(): pins[spelling] for spelling in sorted(pins)}

    groups = _gather(namings, listed, phrases)
    merger = _Merger(groups)
    merger.merge()

    names: dict[Key, str] = {}
    keys: dict[_Group, Key | None] = {}
    for group in (group for group in merger.groups if group.is_dish):
        if group.listed or group.phrase.form in pinned:
            keys[group] = group.listed or pinned[group.phrase.form]
        else:
            name = _best_spelling(group, spellings)
            keys[group] = key = _free_key(name, names, listed)
            names[key] = name

    wholes = _wholes(namings, phrases)
    links = []
    for text, _, matched in namings:
        phrase = phrases[text]
        dish = pinned.get(phrase.form or text.casefold(), matched or keys.get(groups[phrase.form].root))
        links.append(Link(dish, wholes.get(phrase.category, phrase.category) if phrase.bare else phrase.category))
    return Discovery({key: names[key] for key in sorted(names.keys() & {link.dish for link in links})}, links)


def _free_key(name: str, *taken: Container[Key]) -> Key:
    """The key that a menu would give it. Two dishes can share one: "fish fry" and "fish fries"."""
    key = dish_key(name)
    while any(key in keys for keys in taken):
        key += " +"
    return key


def _wholes(namings: Sequence[Naming], phrases: Mapping[str, Phrase]) -> dict[Category | None, Category]:
    """At a ramen shop, "the noodles" and "the soup" are the ramen's."""
    uses = Counter(category for n in namings if n.review is not None and (category := phrases[n.text].category))
    wholes: dict[Category | None, Category] = {}
    for wide in uses:
        kinds = [category for category in uses if wide.slug in category.within]
        for kind in kinds:
            if kind.carrier and uses[kind] >= DOMINANT * sum(uses[other] for other in (wide, *kinds)):
                wholes[wide] = kind
    return wholes


def _gather(
    namings: Sequence[Naming], listed: Mapping[Key, str], phrases: Mapping[str, Phrase]
) -> dict[Form | Key, _Group]:
    """A group for each listed dish, and for each other form that the matcher left unlinked."""
    groups: dict[Form | Key, _Group] = {}
    for key, name in sorted(listed.items(), key=lambda dish: (phrases[dish[1]].padding, dish)):
        groups[key] = _Group(phrases[name], key, is_dish=True)
        if phrases[name].form:
            groups.setdefault(phrases[name].form, groups[key])

    texts: dict[Form, Counter[str]] = defaultdict(Counter)
    reviews: dict[Form, set[Hashable]] = defaultdict(set)
    verdicts: dict[Form, Counter[Key]] = defaultdict(Counter)
    for text, review, dish in namings:
        form = phrases[text].form
        if dish is None:
            texts[form][text] += review is not None
        if review is not None:
            (groups[dish].reviews if dish else reviews[form]).add(review)
            if dish:
                verdicts[form][dish] += 1

    for form, written in texts.items():
        usual = min(written, key=lambda text: (-written[text], text))
        likeliest = min(verdicts[form], key=lambda dish: (-verdicts[form][dish], dish), default=None)
        if likeliest and verdicts[form][likeliest] > written.total():
            # The matcher mostly reads these words as that dish, so the rest are no second dish.
            groups.setdefault(form, groups[likeliest])
        group = groups.setdefault(form, _Group(phrases[usual]))
        group.reviews |= reviews[form]
        group.spellings += written
    return groups


class _Merger:
    """Decides which groups are dishes, and merges the others into them where it is safe."""

    def __init__(self, groups: Mapping[Form | Key, _Group]) -> None:
        self.by_form = groups
        self.groups = sorted(
            set(groups.values()), key=lambda group: (-len(group.phrase.form), -group.size, group.order)
        )
        self.with_word: dict[str, list[_Group]] = defaultdict(list)
        self.of_category: dict[str, list[_Group]] = defaultdict(list)
        for group in self.groups:
            for word in group.phrase.form:
                self.with_word[word].append(group)
            if category := group.phrase.category:
                for slug in (category.slug, *category.within):
                    self.of_category[slug].append(group)

    def merge(self) -> None:
        """The longest names first, so that a short form meets longer ones that have gathered their own."""
        for group in self.groups:
            if not group.listed and group.phrase.orderable and group.size >= SEVERAL:
                self._settle(group)
        for group in self.groups:
            if not group.is_dish and not group.merged_into and group.phrase.orderable and not _is_broad(group):
                self._place_rare(group)

    def _settle(self, group: _Group) -> None:
        longer = self._longer(group)
        dishes = [other for other in longer if other.is_dish]
        usual = max(dishes, key=lambda other: other.size, default=None)
        rivals = longer if _is_broad(group) else dishes
        if usual and usual.size >= DOMINANT * sum(other.size for other in rivals) and _is_short_for(group, usual):
            usual.absorb(group)
        elif not _is_ambiguous(group, longer) and not self._is_filling(group):
            group.is_dish = True

    def _is_filling(self, group: _Group) -> bool:
        """Where more reviews name the lamb shawarma and the lamb kebab, "the lamb" is one of them."""
        if not (group.phrase.bare and group.phrase.category and group.phrase.category.ingredient):
            return False
        made_of_it = [
            other for other in self.with_word[min(group.phrase.form)] if group.phrase.form < other.phrase.form
        ]
        return sum(other.size for other in made_of_it if other.is_dish) > 2 * group.size

    def _longer(self, group: _Group) -> list[_Group]:
        """The unmerged groups that this one's name could be short for."""
        form, category = group.phrase.form, group.phrase.category
        rarest = min((self.with_word[word] for word in sorted(form)), key=len)
        found = [other for other in rarest if form < other.phrase.form and _alike(group, other)]
        if group.phrase.bare and category:
            found = [other for other in dict.fromkeys(found + self.of_category[category.slug]) if other is not group]
        return [other for other in found if not other.merged_into and (other.listed or other.phrase.orderable)]

    def _place_rare(self, group: _Group) -> None:
        """A rare name joins the one dish that it shortens, or the dish that it only describes further."""
        if group.size >= SEVERAL:
            return
        longer = [other for other in self._longer(group) if other.is_dish]
        if len(longer) == 1 and not longer[0].listed:
            group.merged_into = longer[0]
        elif not longer:
            shorter = [self.by_form.get(form) for form in _shortenings(group.phrase)]
            alike = [other for other in shorter if other and other.phrase.category == group.phrase.category]
            dishes = {other.root for other in alike if other.root.is_dish}
            if len(dishes) == 1:
                [group.merged_into] = dishes


def _alike(short: _Group, long: _Group) -> bool:
    """ "Beets" may be short for "beet salad", and "spicy tuna" for its roll, but "salmon" is a dish of its own."""
    kind, long_kind = short.phrase.category, long.phrase.category
    if kind is None or kind == long_kind or (long_kind and kind.slug in long_kind.within):
        return True
    return kind.ingredient and (kind.side or not short.phrase.bare) and long.size >= 2 * COMPARABLE * short.size


def _is_broad(group: _Group) -> bool:
    return bool(group.phrase.bare and group.phrase.category and group.phrase.category.broad)


def _is_short_for(short: _Group, long: _Group) -> bool:
    """ "Octopus" is "grilled octopus" however few say so; "fries" are "truffle fries" only if many do."""
    if short.phrase.bare and not (
        long.phrase.category == short.phrase.category or short.phrase.form < long.phrase.form
    ):
        return False
    if _is_broad(short):
        return long.size >= 2 * COMPARABLE * short.size
    only_describes = bool(short.phrase.foods) and long.phrase.foods <= short.phrase.form
    return only_describes or long.size >= COMPARABLE * short.size


def _is_ambiguous(group: _Group, longer: list[_Group]) -> bool:
    """Whether the restaurant has several things that the name could mean."""
    listed = sum(other.listed is not None for other in longer)
    if _is_broad(group):
        return listed > 0 or sum(other.size for other in longer) >= COMPARABLE * group.size
    dishes = [other for other in longer if other.is_dish]
    rivals = len(dishes) > 1 and (not group.phrase.foods or sum(other.size for other in dishes) >= group.size)
    return rivals or (group.phrase.bare and listed > 1)


def _shortenings(phrase: Phrase) -> list[Form]:
    """Without what it is served with, or without one word that is no food."""
    return [phrase.title, *(phrase.form - {word} for word in phrase.form - phrase.foods)]


def _best_spelling(group: _Group, spellings: Mapping[str, str]) -> str:
    """The fullest of the common spellings, well spelled and without praise."""
    uses: Counter[str] = Counter()
    for text, times in group.spellings.items():
        uses[trimmed(text)] += times
    enough = min(max(uses.values()), max(2, COMPARABLE * max(uses.values())))
    common = {text: read_phrase(text, spellings) for text in uses if uses[text] >= enough}
    best = min(common, key=lambda text: (common[text].padding, -len(stems(text)), -uses[text], text))
    return display_name(best)
