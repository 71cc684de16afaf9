"""SetFit-ABSA's side of accuracy.py: train it on labelled passages, and write its answers for the test passages.

    PYTHON benchmarks/setfit_answers.py DATA ANSWERS.json [--sentences N] [--steps N]

It runs in an environment of its own, with setfit[absa] and en_core_web_sm. DATA holds labelled/eatery/.
"""

import argparse
import json
import random
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import torch
from datasets import Dataset
from setfit import AbsaModel, AbsaTrainer, TrainingArguments

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# A batch is padded to its longest sentence, so long ones would use up the time for training.
LONGEST_SENTENCE = 150


def read_passages(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def judged_sentences(passage: dict) -> list[list[dict]]:
    """SetFit-ABSA's rows for each sentence that names a thing and judges it. It can learn from no other."""
    text = passage["text"]
    sentiments = defaultdict(lambda: defaultdict(list))
    for label in passage["labels"]:
        (start, end), target = label["sentence"], label["target"]
        if target and start <= target[0] and target[1] <= end and (label["opinion"] or label["sentiment"] != 3):
            sentiments[start, end][tuple(target)].append(label["sentiment"])
    return [
        [
            {
                "text": text[start:end],
                "span": text[first:last],
                "ordinal": text.count(text[first:last], start, first),
                "label": str(3 + (fmean(given) > 3) - (fmean(given) < 3)),
            }
            for (first, last), given in targets.items()
        ]
        for (start, end), targets in sentiments.items()
    ]


def train(rows: list[dict], steps: int) -> AbsaModel:
    model = AbsaModel.from_pretrained(ENCODER, ENCODER, spacy_model="en_core_web_sm")
    # Without the processor's own instructions for it, bfloat16 is many times slower than float32.
    low_precision = torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported(), cache_enabled=False)
    with tempfile.TemporaryDirectory() as scratch, low_precision:
        arguments = TrainingArguments(
            output_dir=scratch, max_steps=steps, body_learning_rate=1e-4, save_strategy="no", report_to="none"
        )
        AbsaTrainer(model, args=arguments, train_dataset=Dataset.from_list(rows)).train()
    return model


def answer(model: AbsaModel, passages: list[dict]) -> list[list[dict]]:
    """It answers with a target's words but not their place, so each is looked for after the one before."""
    sentences = [(number, *span) for number, passage in enumerate(passages) for span in passage["sentences"]]
    predictions = model.predict([passages[number]["text"][start:end] for number, start, end in sentences])
    answers = [[] for _ in passages]
    for (number, start, end), found in zip(sentences, predictions, strict=True):
        last = start
        for one in found:
            first = passages[number]["text"].index(one["span"], last)
            last = first + len(one["span"])
            answers[number].append(
                {"sentence": [start, end], "target": [first, last], "sentiment": int(one["polarity"])}
            )
    return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--sentences", type=int, default=1500, help="to train on (default: %(default)s)")
    parser.add_argument("--steps", type=int, default=100, help="for each of its two encoders (default: %(default)s)")
    options = parser.parse_args()
    torch.set_num_threads(1)

    folder = options.data / "labelled" / "eatery"
    judged = [rows for passage in read_passages(folder / "train.jsonl") for rows in judged_sentences(passage)]
    short = [rows for rows in judged if len(rows[0]["text"]) <= LONGEST_SENTENCE]
    chosen = random.Random(0).sample(short, min(options.sentences, len(short)))
    rows = [row for sentence in chosen for row in sentence]
    start = time.process_time()
    model = train(rows, options.steps)
    trained = time.process_time()
    answers = answer(model, read_passages(folder / "test.jsonl"))
    training = (
        f"{len(chosen):,} of {len(judged):,} sentences ({len(rows):,} targets), "
        f"{options.steps} steps for each encoder, {trained - start:.0f} s of CPU"
    )
    options.answers.write_text(
        json.dumps({"training": training, "seconds": time.process_time() - trained, "answers": answers})
    )


if __name__ == "__main__":
    main()
