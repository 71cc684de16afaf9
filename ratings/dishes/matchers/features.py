"""A phrase's likeliest dishes on one menu, each described by the numbers that the ranker weighs."""

from heapq import nlargest
from math import log1p

from rapidfuzz import fuzz

from ratings.dishes.matchers.index import Entry, Hit, MenuIndex
from ratings.dishes.matchers.names import Name, read_name
from ratings.dishes.matchers.traits import Traits

LONGEST_PHRASE = 200
MOST_CANDIDATES = 5
DESCRIBED = 0.6  # What a word found only in the description counts for, in choosing candidates.
FAR_BEHIND = 0.5
TIED = 0.05

_NO_WORD = (0.0,) * len(Traits._fields)


def describe_candidates(phrase: str, index: MenuIndex) -> tuple[list[Entry], list[list[float]]]:
    """The candidates, and a row of features for each."""
    phrase = phrase[:LONGEST_PHRASE]
    mention = read_name(phrase)
    hits = index.hits(mention)
    if not hits:
        return [], []
    traits = [index.lore.traits(word) for word in mention.meanings]
    total = sum(word.weight for word in traits)
    shares = [word.weight / total for word in traits]
    covers = {dish: _cover(hit, shares) for dish, hit in hits.items()}
    best = max(covers.values())
    fits = {
        dish: (cover, _name_cover(index.entries[dish], hits[dish].name_mask))
        for dish, cover in covers.items()
        if cover >= best * FAR_BEHIND
    }
    chosen = nlargest(MOST_CANDIDATES + 1, fits, key=lambda dish: 2 * fits[dish][0] + fits[dish][1])
    shared = _of_phrase(phrase, mention, traits, index)
    tied = sum(cover >= best - TIED for cover in covers.values())
    shared += (1 / tied, log1p(tied), log1p(len(hits)))
    rows = []
    for dish in chosen[:MOST_CANDIDATES]:
        rival = next((fits[other] for other in chosen if other != dish), (0.0, 0.0))
        cover, name_cover = fits[dish]
        entry, hit = index.entries[dish], hits[dish]
        rows.append(
            [
                *(cover, name_cover, cover - best, cover - rival[0], name_cover - rival[1], *rival, dish == chosen[0]),
                *shared,
                *_of_mention_words(mention, traits, shares, hit, index),
                *_of_name_words(mention, entry, hit),
            ]
        )
    return [index.entries[dish] for dish in chosen[:MOST_CANDIDATES]], rows


def _cover(hit: Hit, shares: list[float]) -> float:
    """The share of the mention's weight that the dish accounts for."""
    cover = 0.0
    for place, strength in enumerate(hit.strengths):
        cover += shares[place] * (DESCRIBED if strength < DESCRIBED and hit.described_mask >> place & 1 else strength)
    return cover


def _name_cover(entry: Entry, mask: int) -> float:
    found = 0.0
    for place, word in enumerate(entry.traits):
        if mask >> place & 1:
            found += word.weight
    return found / entry.weight if found else 0.0


def _strongest(words: list[Traits]) -> tuple[float, ...]:
    """The highest value of each trait among some words."""
    return tuple(map(max, *words)) if len(words) > 1 else words[0] if words else _NO_WORD


def _of_phrase(phrase: str, mention: Name, traits: list[Traits], index: MenuIndex) -> tuple[float, ...]:
    head = mention.words[mention.title - 1]
    return (
        len(mention.words) == 1,
        log1p(len(mention.words)),
        phrase.endswith(("s", "S")) and not head.endswith("s"),
        log1p(len(index.entries)),
        log1p(index.dishes_named(head)),
        *traits[mention.title - 1],
    )


def _of_mention_words(
    mention: Name, traits: list[Traits], shares: list[float], hit: Hit, index: MenuIndex
) -> tuple[float, ...]:
    """Which of the diner's words the dish has, and what kind of words it lacks."""
    found, lacking = [], []
    in_title = described = lacking_in_title = elsewhere = 0.0
    weakest = 1.0
    for place, strength in enumerate(hit.strengths):
        if strength:
            found.append(traits[place])
            weakest = min(weakest, strength)
            in_title += shares[place] * strength * (place < mention.title)
        elif hit.described_mask >> place & 1:
            described += shares[place]
        else:
            lacking.append(traits[place])
            lacking_in_title += traits[place].weight * (place < mention.title)
            elsewhere = max(elsewhere, traits[place].weight * bool(index.dishes_named(mention.meanings[place])))
    return (
        in_title / sum(shares[: mention.title]),
        described,
        weakest,
        hit.strengths[0],
        hit.strengths[mention.title - 1],
        log1p(len(found)),
        log1p(len(lacking)),
        min(lacking_in_title, 2),
        elsewhere,
        *_strongest(found),
        *_strongest(lacking),
    )


def _of_name_words(mention: Name, entry: Entry, hit: Hit) -> tuple[float, ...]:
    """Which words of the dish's title the diner wrote, and what kind of words were left out."""
    title, mask = entry.name.title, hit.name_mask
    unsaid = [word for place, word in enumerate(entry.traits[:title]) if not mask >> place & 1]
    unsaid_weight = sum([word.weight for word in unsaid])
    written, printed = " ".join(mention.words), " ".join(entry.name.words[:title])
    return (
        len(unsaid) / title if title else 1.0,
        log1p(unsaid_weight),
        not unsaid,
        len(unsaid) == title,
        mask & 1,
        mask << 1 >> title & 1,
        mention.words == entry.name.words,
        written in printed,
        fuzz.ratio(written, printed) / 100,
        fuzz.token_set_ratio(written, printed) / 100,
        entry.described,
        *_strongest(unsaid),
    )
