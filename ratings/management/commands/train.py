from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from ratings.evaluation.files import LabelError
from ratings.reading.methods import MethodError
from ratings.reading.shipped import SHIPPED_MODEL
from ratings.reading.stream import cores

PARTS = ("reader", "matchers", "paper")
# Its diners gave stars for food, service and ambience, against which the finished reader is checked.
UNSEEN_PLACE = "portland"


class Command(BaseCommand):
    help = "Build the shipped models from labelled data."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="holds labelled/ and places/")
        parser.add_argument("--only", choices=PARTS, help="build just this (default: everything)")
        parser.add_argument("--output", type=Path, metavar="DIR", help="write here, and leave the shipped models alone")
        parser.add_argument(
            "--work", type=Path, default=Path("runs"), metavar="DIR", help="for checkpoints (default: runs)"
        )
        parser.add_argument(
            "--start", type=Path, metavar="DIR", help="go on from this trained reader, and not from the base model"
        )
        parser.add_argument("--epochs", type=int, default=6, metavar="N", help="of the reader (default: %(default)s)")
        parser.add_argument(
            "--teacher-epochs", type=int, default=4, metavar="N", help="0 for no teacher (default: %(default)s)"
        )

    def handle(self, *args: Any, folder: Path, only: str | None, output: Path | None, **options: Any) -> None:
        data = folder.resolve().parent if folder.resolve().name == "labelled" else folder
        if not (data / "labelled").is_dir():
            raise CommandError(f"{folder} has no folder labelled/. docs/reader.md says what training needs.")
        try:
            if only in (None, "reader"):
                self.train_reader(data, output or SHIPPED_MODEL, options)
            if only in (None, "matchers"):
                self.train_matchers(data, output)
            if only in (None, "paper"):
                self.train_paper(data, output)
        except (LabelError, MethodError, OSError) as error:
            raise CommandError(error) from error

    def train_reader(self, data: Path, output: Path, options: dict[str, Any]) -> None:
        if options["epochs"] < 1 or options["teacher_epochs"] < 0:
            raise CommandError("--epochs must be at least 1, and --teacher-epochs at least 0.")
        if not all(map(find_spec, ("torch", "onnx", "safetensors", "huggingface_hub"))):
            raise CommandError('Training the reader needs more packages: pip install ".[train]"')
        from ratings.training.hardware import DEVICE
        from ratings.training.lessons import Lessons
        from ratings.training.recipe import Plan, Training
        from ratings.training.unlabelled import REVIEWS_FILE

        lessons = Lessons.load(data / "labelled", places_to_learn_from(data))
        if not lessons.reviews:
            self.report(f"There is no review in places/*/{REVIEWS_FILE}, so the reader learns from the labels alone.")
        plan = Plan(options["epochs"], options["teacher_epochs"] if lessons.reviews else 0, options["start"])
        if plan.teacher_epochs and DEVICE.type == "cpu":
            self.report("With no GPU the teacher takes days. --teacher-epochs 0 makes a weaker reader in hours.")
        with ProcessPoolExecutor(cores(), get_context("spawn")) as pool:
            training = Training(lessons, options["work"], plan, pool, self.report)
            network = training.train()
        self.report(f"Wrote reader {training.ship(network, output).version} to {output}")

    def train_matchers(self, data: Path, output: Path | None) -> None:
        from ratings.training.matching.build import build_matchers

        for path in build_matchers(data, output) if output else build_matchers(data):
            self.stdout.write(f"Wrote {path}")

    def train_paper(self, data: Path, output: Path | None) -> None:
        if not find_spec("textblob"):
            raise CommandError("Training the paper's method needs Norvig's word counts: pip install textblob")
        from ratings.reading.paper.model import SHIPPED
        from ratings.training.paper.build import build_paper

        build_paper(data / "labelled", places_to_learn_from(data), output or SHIPPED, self.report)
        self.stdout.write(f"Wrote the paper's reader to {output or SHIPPED}")

    def report(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def places_to_learn_from(data: Path) -> list[Path]:
    from ratings.training.unlabelled import REVIEWS_FILE

    return sorted(path.parent for path in data.glob(f"places/*/{REVIEWS_FILE}") if path.parent.name != UNSEEN_PLACE)
