"""Builds the part of the food lexicon that comes from open sources.

    python -m ratings.training.lexicon WORDNET_FOLDER WORLDCUISINES_CSV

Run it again after editing the tables in ratings/dishes/data, whose terms it leaves alone.
"""

import argparse
import csv
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ratings.dishes.lexicon import DATA, LONGEST_TERM, Lexicon, Rank, Term, stems, written_lexicon
from ratings.dishes.words import normalise

# WordNet's lexicographer files.
ANIMAL, FOOD, PLANT = 5, 13, 20
# Shorter foreign names ("pan", "sop") are too often other words.
SHORTEST_TERM = 5
_ALIAS = re.compile(r"""\{['"]([A-Za-zÀ-ž -]+)['"]: ['"]""")


class Synset(NamedTuple):
    file: int
    lemmas: list[str]
    hypernyms: list[str]


class WordNet:
    """The database files, as wndb(5WN) describes them."""

    def __init__(self, folder: Path) -> None:
        self.synsets = {fields[0]: self._synset(fields) for fields in self._lines(folder / "data.noun")}
        # A noun's senses, the commonest first.
        self.senses = {fields[0]: fields[-int(fields[2]) :] for fields in self._lines(folder / "index.noun")}
        self.not_nouns = {
            fields[0] for part in ("adj", "adv", "verb") for fields in self._lines(folder / f"index.{part}")
        }

    @staticmethod
    def _lines(path: Path) -> Iterator[list[str]]:
        lines = path.read_text("utf-8").splitlines()
        return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))

    @staticmethod
    def _synset(fields: list[str]) -> Synset:
        lemmas = [lemma.lower() for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        return Synset(int(fields[1]), lemmas, [fields[i + 1] for i, field in enumerate(fields) if field == "@"])

    def food_sense(self, lemma: str) -> Synset | None:
        """Only where the word is first of all a food, or a plant or animal that is eaten: not "date" or "host"."""
        senses = [self.synsets[offset] for offset in self.senses.get(lemma, [])]
        if not senses or lemma in self.not_nouns or senses[0].file not in (ANIMAL, FOOD, PLANT):
            return None
        return next((sense for sense in senses if sense.file == FOOD), None)

    def lineage(self, synset: Synset) -> Iterator[str]:
        """Its own names, then those of ever wider kinds of food."""
        level = [synset]
        while level:
            yield from (lemma for wider in level for lemma in wider.lemmas)
            level = [above for wider in level for up in wider.hypernyms if (above := self.synsets[up]).file == FOOD]

    def is_ordinary(self, word: str) -> bool:
        return (word in self.senses or word in self.not_nouns) and not self.food_sense(word)


def wordnet_foods(wordnet: WordNet) -> Iterator[tuple[str, Iterable[str]]]:
    for lemma in wordnet.senses:
        if sense := wordnet.food_sense(lemma):
            yield lemma, wordnet.lineage(sense)


def worldcuisines_foods(path: Path, wordnet: WordNet) -> Iterator[tuple[str, Iterable[str]]]:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            kinds = json.loads(row["Fine-grained categories"]) + json.loads(row["Coarse-grained categories"])
            for name in (row["Name"], *_ALIAS.findall(row["Alias"])):
                if not all(wordnet.is_ordinary(word) for word in stems(name)):
                    yield name, kinds


def build(wordnet: WordNet, worldcuisines: Path) -> tuple[list[tuple[str, str, str]], list[str]]:
    """The new terms with their categories and ranks, and the ordinary words that must not pass for a misspelt food."""
    written, lexicon = written_lexicon(), written_lexicon()
    rows = []
    for name, kinds in (*wordnet_foods(wordnet), *worldcuisines_foods(worldcuisines, wordnet)):
        if _is_new(name, written) and not lexicon.get(name) and (kind := _first_known(kinds, written)):
            # The sources are broader than they are exact, so their dishes speak only where the tables are silent.
            rank = kind.rank if kind.category and kind.category.ingredient else Rank.HINT
            lexicon.add(name, Term(stems(name), kind.category, rank))
            rows.append((" ".join(stems(name)), kind.category.slug if kind.category else "", rank.name.lower()))
    english = {form for word in (*wordnet.senses, *wordnet.not_nouns) if word.isalpha() for form in stems(word)}
    return sorted(rows), sorted(word for word in english if lexicon.spell(word) != word)


def _is_new(name: str, written: Lexicon) -> bool:
    """Neither made of the tables' terms nor a misspelling of one: the single pass would have it join that."""
    words = stems(name)
    plain = normalise(name).isascii() and len(words) <= LONGEST_TERM and len("".join(words)) >= SHORTEST_TERM
    joined = "".join(words)
    # Terms are compared with their words run together, so "tunaburger" would hide "tuna burger".
    compound = any(joined[:cut] in written.terms and written.knows(joined[cut:]) for cut in range(3, len(joined) - 2))
    spelled = [written.spell(word) for word in words]
    return plain and not compound and not any(term.category or term.roles for _, _, term in written.find(spelled))


def _first_known(kinds: Iterable[str], written: Lexicon) -> Term | None:
    return next((term for kind in kinds if (term := written.get(kind)) and term.category), None)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the food lexicon from WordNet and WorldCuisines.")
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's data.noun and index files")
    parser.add_argument("worldcuisines", type=Path, help="WorldCuisines' table of dishes, as CSV")
    arguments = parser.parse_args()
    rows, ordinary = build(WordNet(arguments.wordnet), arguments.worldcuisines)
    with (DATA / "foods.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("term", "category", "rank"), *rows])
    (DATA / "ordinary_words.txt").write_text("".join(f"{word}\n" for word in ordinary), "utf-8")
    print(f"{len(rows)} foods and {len(ordinary)} ordinary words, in {DATA}")


if __name__ == "__main__":
    main()
