"""How the shipped reader is made.

A large network, the teacher, gets used to reviews and then learns from the labels. The small one learns from the same
labels, and from the teacher's answers on many more reviews.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from ratings.reading.graphs import Graphs
from ratings.reading.shipped import PAIR_HEAD_FILE, TAGGER_FILE, TOKENIZER_FILE, Manifest
from ratings.training.base_model import (
    LARGE,
    SLIM,
    SMALL,
    BaseModel,
    load_pretrained,
    start_from_names,
    write_tokenizer,
)
from ratings.training.batches import Arrays
from ratings.training.calibration import calibrate
from ratings.training.corpus import ASPECTS
from ratings.training.distillation import answer, distillation_losses
from ratings.training.examples import Example
from ratings.training.export import export_graphs
from ratings.training.fitting import Fitter
from ratings.training.guessing import Guesser
from ratings.training.hardware import DEVICE, on_device
from ratings.training.lessons import Lessons
from ratings.training.losses import label_losses
from ratings.training.network import Network, Teacher
from ratings.training.pieces import TeacherVocabulary
from ratings.training.preparing import Preparer

REPORTS_IN_AN_EPOCH = 4
# Rows in a batch: for learning from the labels alone, and for the far longer learning from a teacher.
FEW_ROWS, MANY_ROWS = 12, 64
# The teacher's answers cost more than learning from them, so each set of them serves this many epochs.
EPOCHS_FOR_EACH_ANSWER = 6
GUESSING_RATE = 8e-5

Step = Callable[[], dict[str, Tensor]]


@dataclass(frozen=True, slots=True)
class Plan:
    epochs: int
    teacher_epochs: int
    reviews: int


class Training:
    """`work` keeps each finished network, so a run that was stopped need not train it again."""

    def __init__(self, lessons: Lessons, work: Path, plan: Plan, pool: Executor, report: Callable[[str], None]) -> None:
        self.lessons, self.work, self.plan, self.report = lessons, work, plan, report
        work.mkdir(parents=True, exist_ok=True)
        self.emoji = write_tokenizer(work / TOKENIZER_FILE, (one.text for one in lessons.real + lessons.written))
        self.preparer = Preparer(pool, work / TOKENIZER_FILE, None)
        # Adam's moments for rare words decay into denormal numbers, on which a processor crawls.
        torch.set_flush_denormal(True)
        torch.backends.cuda.matmul.allow_tf32 = True

    def untaught(self) -> Network:
        network = self._pretrained(SMALL)
        epochs = self._labelled_epochs(network, self.preparer, FEW_ROWS, self.plan.epochs)
        self._train("untaught", network, SMALL.learning_rate, epochs, self.plan.epochs)
        return network

    def taught(self) -> Network:
        guesser = self.guesser()
        return self.student(self.teacher(guesser), guesser)

    def guesser(self) -> Guesser:
        def one_epoch(random: Random) -> Iterator[list[Step]]:
            batches = self._for_teacher(self.lessons.unlabelled(self.plan.reviews, random), random)
            yield [partial(guesser.losses, on_device(arrays)) for arrays in batches]

        torch.manual_seed(0)
        with DEVICE:
            guesser = Guesser(LARGE)
        self._train("guesser", guesser, GUESSING_RATE, one_epoch(Random(2)), 1)
        return guesser

    def teacher(self, guesser: Guesser) -> Network:
        torch.manual_seed(0)
        with DEVICE:
            network = Teacher(len(ASPECTS), LARGE.architecture)
        network.encoder.load_state_dict(guesser.encoder.state_dict())
        epochs = self._labelled_epochs(network, self._teachers_preparer(), FEW_ROWS, self.plan.teacher_epochs)
        self._train("teacher", network, LARGE.learning_rate, epochs, self.plan.teacher_epochs)
        return network

    def student(self, teacher: Network, guesser: Guesser) -> Network:
        network = self._pretrained(SLIM)
        # It will be taught the teacher's states, so the teacher's heads are the right ones to start from.
        network.scores.load_state_dict(teacher.scores.state_dict())
        network.pair_head.load_state_dict(teacher.pair_head.state_dict())
        epochs = self._taught_epochs(network, teacher, guesser)
        self._train("student", network, SLIM.learning_rate, epochs, self.plan.epochs)
        return network

    def ship(self, network: Network, folder: Path) -> Manifest:
        """Write all that `NeuralReader` loads. The manifest comes last, so a folder that has one is whole."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / TOKENIZER_FILE).write_bytes((self.work / TOKENIZER_FILE).read_bytes())
        export_graphs(network, folder)
        calibration = calibrate(Graphs(folder), ASPECTS, self.lessons.tuning)
        digest = hashlib.sha256(repr(calibration).encode())
        for name in (TOKENIZER_FILE, TAGGER_FILE, PAIR_HEAD_FILE):
            digest.update((folder / name).read_bytes())
        manifest = Manifest(digest.hexdigest()[:10], ASPECTS, *calibration)
        manifest.save(folder)
        return manifest

    def _pretrained(self, base: BaseModel) -> Network:
        torch.manual_seed(0)
        with DEVICE:
            network = Network(len(ASPECTS), base.architecture)
        load_pretrained(network.encoder, base)
        start_from_names(network.encoder, self.emoji)
        return network

    def _teachers_preparer(self) -> Preparer:
        return replace(self.preparer, teachers_tokenizer=LARGE.file(TOKENIZER_FILE))

    def _labelled_epochs(self, network: Network, preparer: Preparer, rows: int, count: int) -> Iterator[list[Step]]:
        random = Random(0)
        begun = (preparer.batches(self.lessons.labelled(random), rows, random) for _ in range(count))
        # Each epoch is prepared while the one before it is learnt.
        for batches, _ in pairwise(chain(begun, [iter(())])):
            yield [partial(label_losses, network, on_device(arrays)) for arrays in batches]

    def _for_teacher(self, passages: Sequence[Example], random: Random) -> Iterator[Arrays]:
        return self._teachers_preparer().batches(passages, MANY_ROWS, random)

    def _taught_epochs(self, network: Network, teacher: Network, guesser: Guesser) -> Iterator[list[Step]]:
        random = Random(1)
        taught: list[Step] = []
        for epoch, labelled in enumerate(self._labelled_epochs(network, self.preparer, MANY_ROWS, self.plan.epochs)):
            if epoch % EPOCHS_FOR_EACH_ANSWER == 0:
                taught.clear()
                batches = self._for_teacher(self._fresh_passages(guesser, random), random)
                taught += (
                    partial(distillation_losses, network, one) for one in answer(teacher, batches, self.preparer)
                )
            yield random.sample(taught + labelled, len(taught) + len(labelled))

    def _fresh_passages(self, guesser: Guesser, random: Random) -> list[Example]:
        """Half are reworded, or the student would learn the reviews by heart."""
        passages = self.lessons.unlabelled(self.plan.reviews, random)
        vocabulary, fresh = TeacherVocabulary(LARGE.file(TOKENIZER_FILE)), passages[::2]
        for arrays in self._for_teacher(passages[1::2], random):
            fresh += map(Example, vocabulary.join(guesser.reword(on_device(arrays))))
        return random.sample(fresh, len(fresh))

    def _train(self, name: str, network: nn.Module, rate: float, epochs: Iterable[list[Step]], count: int) -> None:
        finished, so_far = self.work / f"{name}.safetensors", self.work / f"{name}-so-far.safetensors"
        if finished.exists():
            self.report(f"Using {finished}. Delete it to train the {name} again.")
        else:
            fitter = Fitter(network, rate)
            for epoch, steps in enumerate(epochs):
                for done, losses in _run_epoch(fitter, steps, epoch, count):
                    means = "  ".join(f"{loss} {mean:.1f}" for loss, mean in sorted(losses.items()))
                    self.report(f"{name} {done:4.0%}  {means}")
                steps.clear()  # or the teacher's old answers would stay in memory beside its next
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
