"""The tables that score readers against labelled passages."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from ratings.evaluation.comparison import Comparison, by_sentence, compare_all, read_all
from ratings.evaluation.estimates import Share, Tallies, estimate, f1_share
from ratings.evaluation.measures import MEASURES, claims, measure, topics
from ratings.evaluation.passages import read_labelled_passages
from ratings.evaluation.tables import Rows, Table
from ratings.evaluation.tally import Tally
from ratings.reading.labels import overlap
from ratings.reading.results import Reader
from ratings.taxonomy import default_taxonomy

CONFUSIONS_SHOWN = 12
NOTHING = "(nothing)"
BANDS = 10


def score_reading(path: Path, readers: Mapping[str, Reader]) -> Iterator[Table]:
    passages = read_labelled_passages(path)
    compared = {
        method: compare_all(passages, read_all(reader, (passage.text for passage in passages)))
        for method, reader in readers.items()
    }
    sentences = [sentence for passage in passages for sentence in passage.sentences]
    labels = sum(len(sentence.opinions) for sentence in sentences)
    yield Table(
        f"Reading: {len(passages):,} passages, {len(sentences):,} sentences, {labels:,} labels; 95% intervals",
        "measure",
        {name: {method: measure(name, compared[method]) for method in compared} for name in MEASURES},
        {"table": "overall"},
    )
    for method, comparisons in compared.items():
        for table, title, key, rows in (
            ("aspects", "By aspect", "aspect", by_aspect(comparisons)),
            ("confusions", "Commonest confusions, as labelled > as read", "confusion", confusions(comparisons)),
            ("calibration", "Opinions with the right aspect and sign, by confidence", "band", calibration(comparisons)),
        ):
            yield Table(f"{title} ({method})", key, rows, {"table": table, "method": method})


def by_aspect(comparisons: Sequence[Comparison]) -> Rows:
    """In the order of the tree, and then a site's own aspects."""
    seen = {verdict.aspect for one in comparisons for verdict in (*one.expected, *one.found)}
    rows: Rows = {}
    for aspect in filter(seen.__contains__, dict.fromkeys([*default_taxonomy().nodes, *sorted(seen)])):
        sides = [
            [[verdict for verdict in side if verdict.aspect == aspect] for side in (one.expected, one.found)]
            for one in comparisons
        ]
        rows[aspect] = {
            **Tallies([Tally.of(*map(topics, pair)) for pair in sides]).cells(),
            "F1 with sign": estimate([f1_share(Tally.of(*map(claims, pair))) for pair in sides]),
        }
    return rows


def confusions(comparisons: Sequence[Comparison]) -> Rows:
    """Within a sentence, a missed aspect is paired with a stray one that shares its words or its target."""
    counts: Counter[str] = Counter()
    for one in comparisons:
        agreed = topics(one.expected) & topics(one.found)
        missed, stray = (
            by_sentence({verdict.topic: verdict for verdict in side if verdict.topic not in agreed}.values())
            for side in (one.expected, one.found)
        )
        for sentence, labels in missed.items():
            for label in labels:
                same = (v for v in stray[sentence] if overlap(v.words, label.words) or overlap(v.target, label.target))
                if taken_for := next(same, None):
                    stray[sentence].remove(taken_for)
                counts[f"{label.aspect} > {taken_for.aspect if taken_for else NOTHING}"] += 1
        counts.update(f"{NOTHING} > {verdict.aspect}" for verdicts in stray.values() for verdict in verdicts)
    commonest = sorted(counts, key=lambda confusion: (-counts[confusion], confusion))[:CONFUSIONS_SHOWN]
    return {confusion: {"sentences": counts[confusion]} for confusion in commonest}


def calibration(comparisons: Sequence[Comparison]) -> Rows:
    confidences: defaultdict[int, list[float]] = defaultdict(list)
    hits: defaultdict[int, defaultdict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for number, one in enumerate(comparisons):
        right = claims(one.expected)
        for verdict in one.found:
            band = min(int(verdict.confidence * BANDS), BANDS - 1)
            confidences[band].append(verdict.confidence)
            hits[band][number].append(verdict.claim in right)
    return {
        f"{band / BANDS:.1f} to {(band + 1) / BANDS:.1f}": {
            "opinions": len(confidences[band]),
            "mean confidence": fmean(confidences[band]),
            "right": estimate([Share(sum(passage), len(passage)) for passage in hits[band].values()]),
        }
        for band in sorted(confidences)
    }
