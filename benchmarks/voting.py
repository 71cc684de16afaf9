"""How often a simulated crowd's vote is right, on a file of labelled passages."""

import argparse
import statistics
from pathlib import Path

import temporary_site  # noqa: F401

# isort: split

from tests.annotation.simulated_crowd import labelled_sentences, simulate

SEEDS = 5


def simulate_crowd(path: Path) -> None:
    sentences = list(labelled_sentences(path))
    print(f"{len(sentences):,} sentences; the mean of {SEEDS} crowds")
    for quorum in (3, 5):
        results = [vars(simulate(sentences, quorum, seed)) for seed in range(SEEDS)]
        means = {name: statistics.fmean(result[name] for result in results) for name in results[0]}
        print(f"{quorum} answers a task:", ", ".join(f"{name} {mean:.3f}" for name, mean in list(means.items())[1:]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    simulate_crowd(parser.parse_args().file)
