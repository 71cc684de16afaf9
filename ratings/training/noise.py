"""Passages as hurried people type them, and as they run on in a whole review."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from ratings.training.examples import Example

# The tokenizer drops a zero-width space, so it deletes a character and leaves every offset as it was.
DELETED = "\u200b"
LONGEST_JOINED = 700


def roughen(example: Example, random: Random) -> Example:
    """Now and then add typos, drop the punctuation or change the case."""
    text = example.text
    if random.random() < 0.15:
        text = re.sub(
            r"[a-z]{5,}", lambda word: _misspell(word[0], random) if random.random() < 0.15 else word[0], text
        )
    if random.random() < 0.06:
        text = re.sub(r"[.,!;](?=\s|$)", " ", text).replace("'", DELETED)
    chance = random.random()
    recased = text.lower() if chance < 0.12 else text.upper() if chance < 0.15 else text
    return replace(example, text=recased if len(recased) == len(text) else text)


def _misspell(word: str, random: Random) -> str:
    at = random.randrange(1, len(word) - 1)
    here, following = word[at], word[at + 1]
    slips = (DELETED + following, DELETED + following, following + here, random.choice("aeiouscl") + following)
    return word[:at] + random.choice(slips) + word[at + 2 :]


def join_some(examples: Iterable[Example], random: Random) -> Iterator[Example]:
    """Labelled passages are shorter than the ones that the reader meets, so run some of them together."""
    held = None
    for example in examples:
        if not example.complete:
            yield example
        elif held is None:
            held = example
        elif random.random() < 0.5 and _can_follow(held, example):
            held = held.followed_by("\n" if held.text[-1] not in ".!?" else " ", example)
        else:
            yield held
            held = example
    if held is not None:
        yield held


def _can_follow(first: Example, second: Example) -> bool:
    # After another passage, an opening "It was delicious" would seem to speak of that passage's dish.
    opens_with_target = not second.labels or second.labels[0].target is not None
    return opens_with_target and first.weight == second.weight and len(first.text + second.text) <= LONGEST_JOINED
