"""The work on arrays that comes before a step, spread over the cores: one process cannot keep a GPU fed."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np

from ratings.reading.chances import Floats, Integers
from ratings.reading.pairs import NO_TARGET, place_pairs
from ratings.reading.spans import find_spans
from ratings.reading.tokens import Vocabulary
from ratings.training.batches import PAIR_INPUTS, Arrays, make_batches
from ratings.training.examples import Example
from ratings.training.noise import roughen
from ratings.training.pieces import TeacherVocabulary

EXAMPLES_FOR_EACH_ROW = 60


@dataclass(frozen=True, slots=True)
class Preparer:
    pool: Executor
    tokenizer: Path
    teachers_tokenizer: Path | None

    def batches(self, examples: Sequence[Example], rows: int, random: Random) -> Iterator[Arrays]:
        """Of the examples with noise added. Work on them begins at once, and does not depend on the number of cores."""
        size = EXAMPLES_FOR_EACH_ROW * rows
        shares = [examples[first : first + size] for first in range(0, len(examples), size)]
        work = partial(_noisy_batches, self.tokenizer, self.teachers_tokenizer, rows)
        return chain.from_iterable(self.pool.map(work, shares, [random.random() for _ in shares]))

    def find_pairs(self, scores: Floats, batch: Arrays) -> Future[Arrays]:
        """Every pair of an opinion and a target that these scores show in a passage."""
        return self.pool.submit(_pairs, scores, batch["passages"], batch["opens_word"], batch["sentence_numbers"])


@cache
def _vocabularies(tokenizer: Path, teachers: Path | None) -> tuple[Vocabulary, TeacherVocabulary | None]:
    return Vocabulary(tokenizer), TeacherVocabulary(teachers) if teachers else None


def _noisy_batches(
    tokenizer: Path, teachers: Path | None, rows: int, examples: Sequence[Example], seed: float
) -> list[Arrays]:
    random = Random(seed)
    noisy = [roughen(example, random) for example in examples]
    return list(make_batches(noisy, *_vocabularies(tokenizer, teachers), rows, random))


def _pairs(scores: Floats, passages: Integers, opens_word: Integers, numbers: Integers) -> Arrays:
    parts = []
    opinion_count = target_count = 0
    for opening, end in passages.tolist():
        own = slice(opening + 1, end - 1)
        tagging = find_spans(scores[own].astype(np.float32), opens_word[own] > 0, numbers[own])
        if len(tagging.opinions):
            opinions = tagging.opinions + own.start
            targets = np.concatenate([NO_TARGET + opening, tagging.targets + own.start])
            pair_opinions, pair_targets = np.indices((len(opinions), len(targets))).reshape(2, -1)
            placements = place_pairs(opinions, targets, numbers).reshape(-1, 3)
            parts.append((opinions, targets, pair_opinions + opinion_count, pair_targets + target_count, placements))
            opinion_count, target_count = opinion_count + len(opinions), target_count + len(targets)
    return {name: np.concatenate(part) for name, part in zip(PAIR_INPUTS, zip(*parts, strict=True), strict=False)}
