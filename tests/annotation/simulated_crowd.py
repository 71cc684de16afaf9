"""A crowd that answers labelled sentences, a third of it careless or hostile. The benchmark uses it too."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from annotation.crowd.answers import credit, merge
from annotation.crowd.questions import checks
from annotation.crowd.voting import weight_of
from annotation.work.dealing import NEWCOMERS_CHECKS
from ratings.reading.labels import LabelledOpinion, sign
from ratings.reading.results import Span
from ratings.taxonomy import default_taxonomy

ASPECTS = list(default_taxonomy().nodes)
# How often each slips on an opinion. The hostile never slip: they reverse every verdict, and so agree with each other.
SLIPS = {"careful": 0.1, "careless": 0.6, "hostile": 0.0}
CROWD = ["careful"] * 20 + ["careless"] * 5 + ["hostile"] * 5


def labelled_sentences(path):
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        for span in row["sentences"]:
            yield tuple(LabelledOpinion.from_json(label) for label in row["labels"] if label["sentence"] == span)


def answer(kind, truth, random):
    if kind == "hostile":
        return tuple(replace(one, sentiment=6 - one.sentiment) for one in truth)
    said = []
    for one in truth:
        if random.random() >= SLIPS[kind]:
            said.append(one)
        elif (slip := random.choice(["miss", "aspect", "sign"])) == "aspect":
            said.append(replace(one, aspect=random.choice(ASPECTS)))
        elif slip == "sign":
            said.append(replace(one, sentiment=random.choice([n for n in (2, 3, 4) if sign(n) != sign(one.sentiment)])))
    if random.random() < SLIPS[kind] / 3:
        said.append(LabelledOpinion(random.choice(ASPECTS), random.choice([2, 4]), words=Span(0, 1)))
    return tuple(said)


@dataclass(frozen=True)
class Result:
    """Shares of sentences. One is right if it has every aspect and sign of the true labels, and no other."""

    sentences: int
    merged: float
    majority: float
    accepted: float
    accepted_right: float
    answers_per_sentence: float


def simulate(sentences, quorum=3, seed=0):
    """Weights come from a newcomer's check questions alone, and no reviewer helps.

    As on the site, an answer without weight takes no seat. The plain majority is of the very same answers.
    """
    random = Random(seed)
    known = [question.right for question in checks() if isinstance(question.right, tuple)]
    weights = [
        weight_of(
            sum(credit(answer(kind, right, random), right) for right in random.sample(known, NEWCOMERS_CHECKS)),
            NEWCOMERS_CHECKS,
        )
        for kind in CROWD
    ]
    tally = Counter()
    for truth in sentences:
        answers, their_weights = [], []
        for who in random.sample(range(len(CROWD)), len(CROWD)):
            if sum(weight > 0 for weight in their_weights) < quorum:
                answers.append(answer(CROWD[who], truth, random))
                their_weights.append(weights[who])
        merged, majority = merge(answers, their_weights), merge(answers, [1.0] * len(answers))
        right = credit(merged.said, truth) == 1
        tally.update(
            all=1,
            merged=right,
            majority=credit(majority.said, truth) == 1,
            accepted=merged.sure,
            accepted_right=merged.sure and right,
            answers=len(answers),
        )
    shares = (tally[key] / tally["all"] for key in ("merged", "majority", "accepted"))
    return Result(tally["all"], *shares, tally["accepted_right"] / tally["accepted"], tally["answers"] / tally["all"])
