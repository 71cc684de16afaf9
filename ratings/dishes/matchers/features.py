"""A phrase's likeliest dishes on one menu, each described by the numbers that the ranker weighs.

The shipped trees know these numbers by position, so any change here needs them trained again.
"""

from heapq import nlargest

from rapidfuzz import fuzz

from ratings.dishes.matchers.index import Entry, Hit, MenuIndex
from ratings.dishes.matchers.names import Name, Sense, read_name
from ratings.dishes.matchers.traits import EMPTY, Traits

LONGEST_PHRASE = 200
MOST_CANDIDATES = 5
FAR_BEHIND = 0.5
TIED = 0.05

Features = tuple[float, ...]

_NO_WORD = Traits._make([0.0] * len(Traits._fields))


def describe_candidates(phrase: str, index: MenuIndex) -> tuple[list[Entry], list[Features]]:
    """The candidates for a phrase in lower case, and a row of features for each."""
    phrase = phrase[:LONGEST_PHRASE]
    mention = read_name(phrase)
    traits = [index.lore.traits(word) for word in mention.meanings]
    total = sum([word.weight for word in traits])
    shares = [word.weight / total for word in traits]
    search = index.search(mention)
    covers = search.covers(shares)
    if not covers:
        return [], []
    best = max(covers.values())
    near = search.name_covers([dish for dish, cover in covers.items() if cover >= best * FAR_BEHIND])
    tied = [name_cover for dish, name_cover in near.items() if covers[dish] >= best - TIED]
    chosen = nlargest(MOST_CANDIDATES + 1, near, key=lambda dish: 2 * covers[dish] + near[dish])
    shared = (*_of_phrase(phrase, mention, index), *traits[mention.title - 1], len(tied), len(covers))
    entries, rows = [], []
    for place, dish in enumerate(chosen[:MOST_CANDIDATES]):
        entry, hit, cover, name_cover = index.entries[dish], search.hit(dish), covers[dish], near[dish]
        rival = chosen[0 if place else 1] if len(chosen) > 1 else -1
        rival_cover, rival_name_cover = covers.get(rival, 0.0), near.get(rival, 0.0)
        of_mention, lacking = _of_mention_words(mention, traits, shares, hit, index)
        of_name, unsaid = _of_name_words(mention, entry, hit, index)
        entries.append(entry)
        rows.append(
            (
                *(place, cover, cover - best, rival_cover, cover - rival_cover),
                *(name_cover, name_cover - max(tied), rival_name_cover, name_cover - rival_name_cover),
                *shared,
                *of_mention,
                *of_name,
                *lacking,
                *unsaid,
                # A lookalike swaps one word for another of its kind: pork katsu for chicken katsu, a taco for a wrap.
                *(lacking.main * unsaid.main, lacking.dish * unsaid.dish),
                sum([share for share, word in zip(shares, mention.meanings, strict=True) if word in entry.lead]),
                *_of_categories(mention.sense, entry.name.sense),
            )
        )
    return entries, rows


def _strongest(words: list[Traits]) -> Traits:
    """The highest value of each trait among some words."""
    return Traits._make(map(max, *words)) if len(words) > 1 else words[0] if words else _NO_WORD


def _of_phrase(phrase: str, mention: Name, index: MenuIndex) -> Features:
    head = mention.words[mention.title - 1]
    plural = phrase.endswith("s") and not head.endswith("s")
    return len(mention.words), plural, len(index.entries), index.dishes_named(head)


def _of_mention_words(
    mention: Name, traits: list[Traits], shares: list[float], hit: Hit, index: MenuIndex
) -> tuple[Features, Traits]:
    """Which of the diner's words the dish has, and what kind of words it lacks."""
    found, lacking = [], []
    in_title = described = lacking_in_title = elsewhere = 0.0
    weakest = 1.0
    for place, strength in enumerate(hit.strengths):
        word = traits[place]
        if strength:
            found.append(word)
            weakest = min(weakest, strength)
            in_title += shares[place] * strength * (place < mention.title)
        elif hit.described_mask >> place & 1:
            described += shares[place]
        elif word.weight > EMPTY:
            lacking.append(word)
            lacking_in_title += word.weight * (place < mention.title)
            if index.dishes_named(mention.meanings[place]):
                elsewhere = max(elsewhere, word.weight)
    return (
        *(in_title / sum(shares[: mention.title]), described, weakest, len(found)),
        *(hit.strengths[0], hit.strengths[mention.title - 1]),
        *(len(lacking), lacking_in_title, elsewhere, sum([word.printed * word.weight for word in lacking])),
        *_strongest(found),
    ), _strongest(lacking)


def _of_name_words(mention: Name, entry: Entry, hit: Hit, index: MenuIndex) -> tuple[Features, Traits]:
    """Which words of the dish's title the diner wrote, and what kind of words were left out."""
    title, mask = entry.name.title, hit.name_mask
    unsaid = []
    unsaid_weight = unsaid_by_diners = 0.0
    rarest_said = rarest_unsaid = len(index.entries) + 1
    for place, word in enumerate(entry.traits):
        if mask >> place & 1:
            rarest_said = min(rarest_said, index.dishes_named(entry.name.words[place]))
        elif place < title and word.weight > EMPTY:
            unsaid.append(word)
            unsaid_weight += word.weight
            unsaid_by_diners += word.weight * (1 - word.printed)
            rarest_unsaid = min(rarest_unsaid, index.dishes_named(entry.name.words[place]))
    written, printed = " ".join(mention.words), " ".join(entry.name.words[:title])
    return (
        *(len(unsaid) / title, unsaid_weight, unsaid_by_diners, rarest_said, rarest_unsaid),
        *(not mask % (1 << title), mask & 1, mask >> title - 1 & 1, len(entry.traits) - title, len(entry.lead)),
        *(written in printed, fuzz.ratio(written, printed), fuzz.token_set_ratio(written, printed)),
    ), _strongest(unsaid)


def _of_categories(said: Sense, printed: Sense) -> Features:
    """Whether the two name the same kind of dish (2), one within the other (1) or different kinds (-1)."""
    ours, theirs = said.category, printed.category
    if ours is None or theirs is None:
        agreement = 0
    elif ours is theirs:
        agreement = 2
    else:
        agreement = 1 if ours.slug in theirs.within or theirs.slug in ours.within else -1
    return (
        agreement,
        agreement * printed.rank,
        said.rank,
        printed.rank,
        printed.rank - said.rank,
        bool(ours and ours.broad),
    )
