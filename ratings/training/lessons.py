"""What one epoch is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from ratings.reading.language import detect_language
from ratings.reading.results import ENGLISH
from ratings.training.corpus import (
    ASPECTS,
    eatery_example,
    load_cebab,
    load_eatery,
    load_memd,
    load_public_texts,
    read_rows,
)
from ratings.training.examples import Example
from ratings.training.noise import join_some
from ratings.training.own_labels import load_own_labels
from ratings.training.unlabelled import cut_anew, load_reviews
from ratings.training.written import load_written

# CEBaB is coarser than the rest, and holds several edits of each review.
CEBAB_SHARE = 0.4
# The dev set alone is too small to calibrate on, so one in this many of our passages drawn at random joins it.
HELD_BACK = 3


@dataclass(frozen=True, slots=True)
class Lessons:
    real: list[Example]
    own: list[Example]
    written: list[Example]
    memd: list[Example]
    cebab: list[Example]
    public_texts: list[Example]
    reviews: list[str]
    tuning: list[Example]
    """Never learnt from."""

    @classmethod
    def load(cls, labelled: Path, places: Sequence[Path]) -> "Lessons":
        english = [review for review in load_reviews(places, labelled) if detect_language(review["text"]) == ENGLISH]
        own = list(load_own_labels(english))
        held_back = [row for row in own if row["sample"] == "random"][::HELD_BACK]
        unseen = {row["review_id"] for row in held_back}
        real = read_rows(labelled / "eatery" / "train.jsonl")
        return cls(
            real=[eatery_example(row) for row in real if row["review_id"] not in unseen],
            own=[eatery_example(row) for row in own if row["review_id"] not in unseen],
            written=[eatery_example(row) for row in load_written(ASPECTS)],
            memd=load_memd(labelled),
            cebab=load_cebab(labelled),
            public_texts=load_public_texts(labelled),
            reviews=[review["text"] for review in english if review["id"] not in unseen],
            tuning=load_eatery(labelled, "dev") + [eatery_example(row) for row in held_back],
        )

    def labelled(self, random: Random) -> list[Example]:
        examples = self.real + self.own + self.written + self.memd
        examples += random.sample(self.cebab, round(CEBAB_SHARE * len(self.cebab)))
        random.shuffle(examples)
        return list(join_some(examples, random))

    def unlabelled(self, random: Random) -> list[Example]:
        """Passages of the reviews, and of the texts of kinds that reviews seldom hold."""
        others = [example.text for example in self.written * 5 + (self.memd + self.public_texts) * 2 + self.cebab]
        passages = [passage for text in self.reviews + others for passage in cut_anew(text, random)]
        random.shuffle(passages)
        return passages
