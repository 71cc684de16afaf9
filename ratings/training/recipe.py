"""How the shipped reader is made.

A network twice as deep learns from the labels first. The small one then learns from the same labels, and from the deep
one's answers on many more reviews.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from ratings.reading.graphs import Graphs
from ratings.reading.shipped import PAIR_HEAD_FILE, TAGGER_FILE, TOKENIZER_FILE, Manifest
from ratings.reading.tokens import Vocabulary
from ratings.training.base_model import DEEP, SMALL, BaseModel, load_pretrained, start_from_names, write_tokenizer
from ratings.training.batches import make_batches
from ratings.training.calibration import calibrate
from ratings.training.corpus import ASPECTS, load_eatery
from ratings.training.distillation import distillation_losses
from ratings.training.export import export_graphs
from ratings.training.fitting import Fitter
from ratings.training.lessons import Lessons
from ratings.training.losses import label_losses
from ratings.training.network import Network
from ratings.training.noise import roughen
from ratings.training.unlabelled import cut_reviews, draw_reviews, worth_of_words

REPORT_EVERY = 50
# Real reviews seldom hold the written kinds, so the teacher's answers on them would wash those lessons out.
WRITTEN_REPEATS = 2

Step = Callable[[], dict[str, Tensor]]


@dataclass(frozen=True, slots=True)
class Plan:
    epochs: int
    teacher_epochs: int
    unlabelled_tokens: int


class Training:
    """`work` keeps each finished network, so a run that was stopped need not train it again."""

    def __init__(self, labelled: Path, work: Path, plan: Plan, report: Callable[[str], None]) -> None:
        self.labelled, self.work, self.plan, self.report = labelled, work, plan, report
        self.lessons = Lessons.load(labelled)
        work.mkdir(parents=True, exist_ok=True)
        self.emoji = write_tokenizer(
            work / TOKENIZER_FILE, (example.text for example in self.lessons.real + self.lessons.written)
        )
        self.vocabulary = Vocabulary(work / TOKENIZER_FILE)
        # Adam's moments for rare words decay into denormal numbers, on which a processor crawls.
        torch.set_flush_denormal(True)

    def teacher(self) -> Network:
        network = self._pretrained(DEEP)
        return self._train(
            "teacher", network, DEEP, self.plan.teacher_epochs, partial(self._labelled_steps, network, 1)
        )

    def student(self, places: Sequence[Path]) -> Network:
        teacher = self.teacher() if places and self.plan.teacher_epochs and self.plan.unlabelled_tokens else None
        network = self._pretrained(SMALL)
        labelled = partial(self._labelled_steps, network, WRITTEN_REPEATS)
        if teacher is None:
            return self._train("reader", network, SMALL, self.plan.epochs, labelled)

        # It will be taught the teacher's states, so the teacher's heads are the right ones to start from.
        network.tagger.scores.load_state_dict(teacher.tagger.scores.state_dict())
        network.pair_head.load_state_dict(teacher.pair_head.state_dict())
        reviews = draw_reviews(places, self.labelled, worth_of_words(self.lessons.real), Random(0))
        passages = cut_reviews(reviews, self.vocabulary, self.plan.unlabelled_tokens)
        Random(0).shuffle(passages)
        shares = iter([passages[epoch :: self.plan.epochs] for epoch in range(self.plan.epochs)])

        def mixed(random: Random) -> list[Step]:
            batches = make_batches(
                [roughen(passage, random) for passage in next(shares)], self.vocabulary, ASPECTS, random
            )
            steps: list[Step] = [partial(distillation_losses, network, teacher, batch) for batch in batches]
            steps += labelled(random)
            random.shuffle(steps)
            return steps

        return self._train("reader", network, SMALL, self.plan.epochs, mixed)

    def ship(self, network: Network, folder: Path) -> Manifest:
        """Write all that `NeuralReader` loads. The manifest comes last, so a folder that has one is whole."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / TOKENIZER_FILE).write_bytes((self.work / TOKENIZER_FILE).read_bytes())
        export_graphs(network, folder)
        calibration = calibrate(Graphs(folder), ASPECTS, load_eatery(self.labelled, "dev"))
        digest = hashlib.sha256(repr(calibration).encode())
        for name in (TOKENIZER_FILE, TAGGER_FILE, PAIR_HEAD_FILE):
            digest.update((folder / name).read_bytes())
        manifest = Manifest(digest.hexdigest()[:10], ASPECTS, *calibration)
        manifest.save(folder)
        return manifest

    def _pretrained(self, base: BaseModel) -> Network:
        torch.manual_seed(0)
        network = Network(len(ASPECTS), base.layers)
        load_pretrained(network.tagger.encoder, base)
        start_from_names(network.tagger.encoder, self.emoji)
        return network

    def _labelled_steps(self, network: Network, written_repeats: int, random: Random) -> list[Step]:
        batches = make_batches(self.lessons.epoch(random, written_repeats), self.vocabulary, ASPECTS, random)
        return [partial(label_losses, network, batch) for batch in batches]

    def _train(
        self, name: str, network: Network, base: BaseModel, epochs: int, steps_of: Callable[[Random], list[Step]]
    ) -> Network:
        finished, so_far = self.work / f"{name}.safetensors", self.work / f"{name}-so-far.safetensors"
        if finished.exists():
            self.report(f"Using {finished}. Delete it to train the {name} again.")
        else:
            fitter, random = Fitter(network, base.learning_rate), Random(0)
            for epoch in range(epochs):
                for done, losses in _run_epoch(fitter, steps_of(random), epoch, epochs):
                    means = "  ".join(f"{loss} {mean:.3f}" for loss, mean in sorted(losses.items()))
                    self.report(f"{name} {done:4.0%}  {means}")
                save_file(fitter.average.state_dict(), so_far)
            so_far.rename(finished)
        network.load_state_dict(load_file(finished))
        network.eval()
        return network


def _run_epoch(
    fitter: Fitter, steps: Sequence[Step], epoch: int, epochs: int
) -> Iterator[tuple[float, dict[str, float]]]:
    """Yields now and then the share of training that is done, and the mean losses since the last time."""
    recent = defaultdict(list)
    for number, step in enumerate(steps, 1):
        losses, done = step(), (epoch + number / len(steps)) / epochs
        fitter.step(losses, done)
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if number % REPORT_EVERY == 0 or number == len(steps):
            yield done, {name: fmean(values) for name, values in recent.items()}
            recent.clear()
