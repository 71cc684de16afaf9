"""How the shipped reader is made.

The pretrained encoder, or a trained reader, learns from the labels and becomes the teacher. A copy is cut down for
speed, and wins back what it lost from the same labels and from the teacher's answers on reviews that have none.
"""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from ratings.reading.graphs import Graphs
from ratings.reading.shipped import PAIR_HEAD_FILE, TAGGER_FILE, TOKENIZER_FILE, Manifest
from ratings.reading.tokens import Vocabulary
from ratings.training.base_model import ARCHITECTURE, load_pretrained, start_from_names, write_tokenizer
from ratings.training.batches import make_batches
from ratings.training.calibration import calibrate
from ratings.training.corpus import ASPECTS
from ratings.training.distillation import distillation_losses
from ratings.training.examples import Example
from ratings.training.export import export_graphs
from ratings.training.fitting import Fitter
from ratings.training.hardware import DEVICE, Batch, on_device
from ratings.training.lessons import Lessons
from ratings.training.losses import label_losses
from ratings.training.network import Network
from ratings.training.noise import roughen
from ratings.training.restoring import restored
from ratings.training.slimming import slimmed

REPORTS_IN_AN_EPOCH = 4
ROWS = 12
# For an encoder that is new to the task, and for one that has learnt it before.
FIRST_RATE, LATER_RATE = 3e-4, 2e-4
# Of the 1,536 in each feed-forward block.
STUDENT_UNITS = 896
REFITTING_BATCHES = 20

Step = Callable[[], dict[str, Tensor]]


@dataclass(frozen=True, slots=True)
class Plan:
    epochs: int
    teacher_epochs: int
    reviews: int
    start: Path | None
    """The folder of a trained reader to go on from."""


class Training:
    """`work` keeps each finished network, so a run that was stopped need not train it again."""

    def __init__(self, lessons: Lessons, work: Path, plan: Plan, report: Callable[[str], None]) -> None:
        self.lessons, self.work, self.plan, self.report = lessons, work, plan, report
        work.mkdir(parents=True, exist_ok=True)
        if plan.start:
            shutil.copy(plan.start / TOKENIZER_FILE, work)
        else:
            self.emoji = write_tokenizer(work / TOKENIZER_FILE, (one.text for one in lessons.real + lessons.written))
        self.vocabulary = Vocabulary(work / TOKENIZER_FILE)
        # Adam's moments for rare words decay into denormal numbers, on which a processor crawls.
        torch.set_flush_denormal(True)

    def teacher(self) -> Network:
        torch.manual_seed(0)
        network, rate = (restored(self.plan.start), LATER_RATE) if self.plan.start else (self._pretrained(), FIRST_RATE)
        epoch = partial(self._labelled_steps, network, Random(0))
        self._train("teacher", network, rate, epoch, self.plan.teacher_epochs)
        return network

    def student(self, teacher: Network) -> Network:
        def epoch() -> list[Step]:
            unlabelled = self._batches(self.lessons.unlabelled(self.plan.reviews, random), random)
            steps = self._labelled_steps(network, random)
            steps += (partial(distillation_losses, network, teacher, batch) for batch in unlabelled)
            return random.sample(steps, len(steps))

        torch.manual_seed(0)
        random = Random(1)
        sample = islice(self._batches(self.lessons.labelled(random), random), REFITTING_BATCHES)
        network = slimmed(teacher, STUDENT_UNITS, list(sample))
        self._train("student", network, LATER_RATE, epoch, self.plan.epochs)
        return network

    def ship(self, network: Network, folder: Path) -> Manifest:
        """Write all that `NeuralReader` loads. The manifest comes last, so a folder that has one is whole."""
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.work / TOKENIZER_FILE, folder)
        export_graphs(network, folder)
        calibration = calibrate(Graphs(folder), ASPECTS, self.lessons.tuning)
        digest = hashlib.sha256(repr(calibration).encode())
        for name in (TOKENIZER_FILE, TAGGER_FILE, PAIR_HEAD_FILE):
            digest.update((folder / name).read_bytes())
        manifest = Manifest(digest.hexdigest()[:10], ASPECTS, *calibration)
        manifest.save(folder)
        return manifest

    def _pretrained(self) -> Network:
        with DEVICE:
            network = Network(len(ASPECTS), ARCHITECTURE)
        load_pretrained(network.encoder)
        start_from_names(network.encoder, self.emoji)
        return network

    def _batches(self, examples: Iterable[Example], random: Random) -> Iterator[Batch]:
        noisy = (roughen(example, random) for example in examples)
        return map(on_device, make_batches(noisy, self.vocabulary, ROWS, random))

    def _labelled_steps(self, network: Network, random: Random) -> list[Step]:
        return [partial(label_losses, network, batch) for batch in self._batches(self.lessons.labelled(random), random)]

    def _train(self, name: str, network: Network, rate: float, epoch: Callable[[], list[Step]], epochs: int) -> None:
        finished, so_far = self.work / f"{name}.safetensors", self.work / f"{name}-so-far.safetensors"
        if finished.exists():
            self.report(f"Using {finished}. Delete it to train the {name} again.")
        else:
            fitter = Fitter(network.train(), rate)
            for number in range(epochs):
                for done, losses in _run_epoch(fitter, epoch(), number, epochs):
                    means = "  ".join(f"{loss} {mean:.1f}" for loss, mean in sorted(losses.items()))
                    self.report(f"{name} {done:4.0%}  {means}")
                save_file(fitter.average.state_dict(), so_far)
            so_far.rename(finished)
        network.load_state_dict(load_file(finished))
        network.eval()


def _run_epoch(
    fitter: Fitter, steps: Sequence[Step], epoch: int, epochs: int
) -> Iterator[tuple[float, dict[str, float]]]:
    """Yields now and then the share of training that is done, and the mean losses since the last time."""
    recent = defaultdict(list)
    for number, step in enumerate(steps, 1):
        losses, done = step(), (epoch + number / len(steps)) / epochs
        fitter.step(losses, done)
        for name, loss in losses.items():
            recent[name].append(loss.detach())
        if number * REPORTS_IN_AN_EPOCH % len(steps) < REPORTS_IN_AN_EPOCH:
            yield done, {name: torch.stack(values).mean().item() for name, values in recent.items()}
            recent.clear()
