"""A restaurant's words, from a sample of its reviews: that bounds the work, and no busy place drowns out the rest."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from zlib import crc32

SAMPLED_REVIEWS = 30
CHARACTERS_READ = 1000
# With its apostrophes, so that "didn't" leaves no "didn".
WORD = re.compile(r"[\w']+")
LENGTHS = range(3, 25)


def count_words(texts: Iterable[str]) -> dict[int, list[str]]:
    """The sample's words, under the number of reviews that use them. It is drawn by content, so order is no matter."""
    sample = heapq.nsmallest(SAMPLED_REVIEWS, texts, key=lambda text: (crc32(text.encode(errors="replace")), text))
    reviews: Counter[str] = Counter()
    for text in sample:
        words = WORD.findall(text[:CHARACTERS_READ].lower().replace("’", "'"))
        # The last word of a text that was cut may be only a part of one.
        reviews.update(set(words[:-1] if len(text) > CHARACTERS_READ else words))
    by_count = defaultdict(list)
    for word, count in reviews.items():
        if len(word) in LENGTHS and word.isalpha():
            by_count[count].append(word)
    return {count: sorted(by_count[count]) for count in sorted(by_count)}
