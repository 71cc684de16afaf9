"""What one epoch is made of."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from ratings.training.corpus import ASPECTS, eatery_example, load_cebab, load_eatery, load_memd
from ratings.training.examples import Example
from ratings.training.noise import join_some, roughen
from ratings.training.written import load_written

# The public sets are coarser than ours and follow other rules, so an epoch takes only some of each.
MEMD_SHARE = 0.4
CEBAB_SHARE = 0.15


@dataclass(frozen=True, slots=True)
class Lessons:
    real: list[Example]
    written: list[Example]
    memd: list[Example]
    cebab: list[Example]

    @classmethod
    def load(cls, folder: Path) -> "Lessons":
        written = [eatery_example(row) for row in load_written(ASPECTS)]
        return cls(load_eatery(folder, "train"), written, load_memd(folder), load_cebab(folder))

    def epoch(self, random: Random, written_repeats: int) -> list[Example]:
        examples = self.real + self.written * written_repeats
        for public, share in ((self.memd, MEMD_SHARE), (self.cebab, CEBAB_SHARE)):
            examples += random.sample(public, round(share * len(public)))
        random.shuffle(examples)
        return [roughen(example, random) for example in join_some(examples, random)]
