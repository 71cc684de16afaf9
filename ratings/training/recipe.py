"""How the shipped reader is made.

A large encoder learns from the labels, and becomes the teacher. A small one is cut down for speed, and learns from the
same labels and from the teacher's answers on reviews that have none.
"""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from ratings.reading.graphs import Graphs
from ratings.reading.shipped import PAIR_HEAD_FILE, TAGGER_FILE, TOKENIZER_FILE, Manifest
from ratings.training.base_model import LARGE, SMALL, load_pretrained, start_from_names, write_tokenizer
from ratings.training.batches import Arrays
from ratings.training.calibration import calibrate
from ratings.training.corpus import ASPECTS
from ratings.training.distillation import Answered, answer, distillation_losses
from ratings.training.export import export_graphs
from ratings.training.fitting import Fitter
from ratings.training.hardware import DEVICE, on_device
from ratings.training.lessons import Lessons
from ratings.training.losses import label_losses
from ratings.training.network import Network, Teacher
from ratings.training.preparing import Preparer
from ratings.training.restoring import restored
from ratings.training.slimming import slimmed

REPORTS_IN_AN_EPOCH = 4
# Rows in a batch: for learning from the labels alone, and for the far longer learning from a teacher.
FEW_ROWS, MANY_ROWS = 24, 64
TEACHER_RATE, STUDENT_RATE = 5e-5, 4e-4
# Of the 1,536 in each feed-forward block.
STUDENT_UNITS = 896
REFITTING_BATCHES = 10

Step = Callable[[], dict[str, Tensor]]


@dataclass(frozen=True, slots=True)
class Plan:
    epochs: int
    teacher_epochs: int
    """With none, the reader learns from the labels alone."""
    start: Path | None
    """The folder of a trained reader to go on from."""


class Training:
    """`work` keeps each finished network, so a run that was stopped need not train it again."""

    def __init__(self, lessons: Lessons, work: Path, plan: Plan, pool: Executor, report: Callable[[str], None]) -> None:
        self.lessons, self.work, self.plan, self.report = lessons, work, plan, report
        work.mkdir(parents=True, exist_ok=True)
        self.preparer = Preparer(pool, work / TOKENIZER_FILE, None)
        # Adam's moments for rare words decay into denormal numbers, on which a processor crawls.
        torch.set_flush_denormal(True)
        torch.backends.cuda.matmul.allow_tf32 = True

    def train(self) -> Network:
        torch.manual_seed(0)
        random, plan = Random(0), self.plan
        whole = self._start()
        sample = islice(self.preparer.batches(self.lessons.labelled(random), FEW_ROWS, random), REFITTING_BATCHES)
        network = slimmed(whole, STUDENT_UNITS, [on_device(arrays) for arrays in sample])
        epochs = self._labelled(self.preparer, MANY_ROWS if plan.teacher_epochs else FEW_ROWS, plan.epochs, random)
        answers = self._teachers_answers(random) if plan.teacher_epochs else []
        self._train("student", network, STUDENT_RATE, epochs, answers, random)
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

    def _start(self) -> Network:
        """The small network before it is cut down. Its tokenizer is left in `work`."""
        if self.plan.start:
            shutil.copy(self.plan.start / TOKENIZER_FILE, self.work)
            return restored(self.plan.start)
        texts = (one.text for one in self.lessons.real + self.lessons.written)
        with DEVICE:
            network = Network(len(ASPECTS), SMALL.architecture)
        load_pretrained(network.encoder, SMALL)
        start_from_names(network.encoder, write_tokenizer(self.work / TOKENIZER_FILE, texts))
        return network

    def _teachers_answers(self, random: Random) -> list[Answered]:
        preparer = replace(self.preparer, teachers_tokenizer=LARGE.file(TOKENIZER_FILE))
        epochs = self._labelled(preparer, FEW_ROWS, self.plan.teacher_epochs, random)
        unlabelled = preparer.batches(self.lessons.unlabelled(random), MANY_ROWS, random)
        with DEVICE:
            teacher = Teacher(len(ASPECTS), LARGE.architecture)
        load_pretrained(teacher.encoder, LARGE)
        self._train("teacher", teacher, TEACHER_RATE, epochs, [], random)
        return answer(teacher, unlabelled, preparer)

    def _labelled(self, preparer: Preparer, rows: int, epochs: int, random: Random) -> list[Iterator[Arrays]]:
        return [preparer.batches(self.lessons.labelled(random), rows, random) for _ in range(epochs)]

    def _train(
        self,
        name: str,
        network: Network,
        rate: float,
        epochs: Sequence[Iterable[Arrays]],
        answers: Sequence[Answered],
        random: Random,
    ) -> None:
        """Each epoch is its own labelled batches, shuffled with all the answers."""
        finished, so_far = self.work / f"{name}.safetensors", self.work / f"{name}-so-far.safetensors"
        if finished.exists():
            self.report(f"Using {finished}. Delete it to train the {name} again.")
        else:
            fitter = Fitter(network.train(), rate)
            for number, batches in enumerate(epochs):
                steps: list[Step] = [partial(label_losses, network, on_device(arrays)) for arrays in batches]
                steps += (partial(distillation_losses, network, one) for one in answers)
                for done, losses in _run_epoch(fitter, random.sample(steps, len(steps)), number, len(epochs)):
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
