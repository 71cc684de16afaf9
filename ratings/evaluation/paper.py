"""The Eatery paper's tables (sections 5.1 to 5.3) on our data, with its figures on its own data beside them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

from ratings.evaluation.comparison import compare_all, read_all
from ratings.evaluation.estimates import Share, Tallies, estimate
from ratings.evaluation.measures import measure
from ratings.evaluation.passages import LabelledPassage, read_labelled_passages
from ratings.evaluation.tables import Cell, Rows, Table
from ratings.evaluation.tally import Tally
from ratings.reading.chances import likeliest_sentiments
from ratings.reading.labels import sign
from ratings.reading.paper.annotation import Annotated, head_of, with_labels
from ratings.reading.paper.explicit import Explicit, find_explicit
from ratings.reading.paper.implicit import Variant
from ratings.reading.paper.model import Model
from ratings.reading.paper.reader import load_paper_reader
from ratings.reading.paper.sentiment import phrase_features
from ratings.reading.paper.spelling import Dictionary, Speller, slips

Passages = Sequence[Sequence[Annotated]]

THEIRS = "paper, on its own data"
MISSPELLINGS = 800
TWO_SLIPS = 0.2
EXPLICIT_F1 = {
    "all": 0.88,
    "restaurant": 0.775,
    "food": 0.831,
    "service": 0.836,
    "ambience": 0.814,
    "worthiness": 0.105,
    "others": 0.958,
}
IMPLICIT_F1 = {Variant.UNVERIFIED: 0.645, Variant.VERIFIED: 0.826, Variant.WITH_DISTANCE: 0.842}


def score_paper(path: Path) -> Iterator[Table]:
    passages = read_labelled_passages(path)
    reader = load_paper_reader()
    model = reader.model
    annotated = [
        [
            model.names.annotate(*pair)
            for pair in with_labels(reader.parser.parse(passage.text, passage.spans), passage.sentences)
        ]
        for passage in passages
    ]
    comparisons = compare_all(passages, read_all(reader, (passage.text for passage in passages)))
    phrases: Rows = {"opinion phrases": {"accuracy": measure("opinion phrase accuracy", comparisons), THEIRS: 0.718}}
    for table, title, rows in (
        ("spelling", "spelling correction", spelling(model.dictionary, passages)),
        ("explicit", "explicit aspects, by model M1", explicit_aspects(model, annotated)),
        ("implicit", "implicit aspects, by model M2", implicit_aspects(model, annotated)),
        ("sentiment", "opinion phrases and sentiment", phrases | sentiment(model, annotated)),
    ):
        yield Table(f"The paper's method: {title}", "row", rows, {"table": table})


def spelling(dictionary: Dictionary, passages: Sequence[LabelledPassage]) -> Rows:
    """The paper misspelt restaurant words by hand. Here the words of labelled targets get a random slip, or two."""
    targets = (label.target.of(p.text) for p in passages for s in p.sentences for label in s.opinions if label.target)
    words = sorted({word for target in targets for word in re.findall(r"\b[a-z]{5,30}\b", target.lower())})
    random = Random(0)
    misspelt = [(word, misspell(word, random)) for word in (random.choices(words, k=MISSPELLINGS) if words else [])]
    spellers = {
        "Norvig's dictionary": (Speller(dictionary.general), 0.574),
        "with restaurant words": (Speller(dictionary.together()), 0.853),
    }
    return {
        name: {"accuracy": estimate([Share(speller.correct(bad) == word, 1) for word, bad in misspelt]), THEIRS: theirs}
        for name, (speller, theirs) in spellers.items()
    }


def misspell(word: str, random: Random) -> str:
    """A slip that drops a letter is as likely as one that adds a letter, though there are far fewer of them."""
    wrong = word
    for _ in range(2 if random.random() < TWO_SLIPS else 1):
        length = len(wrong) + random.choice((-1, 0, 1))
        wrong = random.choice([slip for slip in slips(wrong) if len(slip) == length and slip != word])
    return wrong


def explicit_aspects(model: Model, passages: Passages) -> Rows:
    """A name is right if its head word and its aspect are."""

    def named(one: Annotated, things: Iterable[Explicit]) -> set[tuple[int, str]]:
        return {(one.sentence.words[head_of(one.sentence, thing.places)].span.start, thing.aspect) for thing in things}

    sides = [
        (
            {name for one in passage for name in named(one, one.explicit)},
            {name for one in passage for name in named(one, find_explicit(model.m1, one.sentence))},
        )
        for passage in passages
    ]
    rows: Rows = {}
    for row, theirs in EXPLICIT_F1.items():
        tallies = [Tally.of(*({name for name in side if row in ("all", name[1])} for side in pair)) for pair in sides]
        rows[row] = {**Tallies(tallies).cells(), THEIRS: theirs}
    return rows


def implicit_aspects(model: Model, passages: Passages) -> Rows:
    def row(
        theirs: float,
        variant: Variant = Variant.WITH_DISTANCE,
        given: bool = True,
        counted: Callable[[int], bool] = lambda _: True,
    ) -> dict[str, Cell]:
        def tally(one: Annotated) -> Tally:
            expected = {aspect for _, aspect in one.implicit}
            if not counted(len(expected)):
                return Tally()
            explicit = one.explicit if given else find_explicit(model.m1, one.sentence)
            return Tally.of(expected, {implied.aspect for implied in model.m2.find(one.sentence, explicit, variant)})

        return {**Tallies([sum(map(tally, passage), Tally()) for passage in passages]).cells(), THEIRS: theirs}

    return {
        **{f"explicit ones given, {variant}": row(theirs, variant) for variant, theirs in IMPLICIT_F1.items()},
        "end to end, with M1": row(0.779, given=False),
        "sentences with two": row(0.822, counted=lambda aspects: aspects == 2),
        "sentences with more": row(0.832, counted=lambda aspects: aspects > 2),
    }


def sentiment(model: Model, passages: Passages) -> Rows:
    """Of the labelled opinion words, so that a badly cut phrase does not count against it."""
    signs, classes = [], []
    for passage in passages:
        phrases = [
            (phrase_features([one.sentence.texts[place] for place in places], label.aspect), label.sentiment)
            for one in passage
            for label in one.labels
            if (places := one.sentence.places_in(label.words))
        ]
        given = likeliest_sentiments(model.sentiment.chances(features for features, _ in phrases))
        pairs = [(found, expected) for found, (_, expected) in zip(given, phrases, strict=True)]
        signs.append(Share(sum(sign(found) == sign(expected) for found, expected in pairs), len(pairs)))
        classes.append(Share(sum(found == expected for found, expected in pairs), len(pairs)))
    return {
        "sentiment, three classes": {"accuracy": estimate(signs), THEIRS: 0.726},
        "sentiment, five classes": {"accuracy": estimate(classes), THEIRS: None},
    }
