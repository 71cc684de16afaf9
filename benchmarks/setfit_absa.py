"""SetFit-ABSA's side of reading.py. Takes a JSON list of reviews on standard input, and prints the seconds they took.

It runs in an environment of its own. Only its speed matters here, so it is trained on a handful of sentences.
"""

import json
import sys
import tempfile
import time

import spacy
from datasets import Dataset
from setfit import AbsaModel, AbsaTrainer, TrainingArguments

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
EXAMPLES = [
    ("My sister thought the pizza was wonderful.", "pizza", "positive"),
    ("On our last visit the waiter was rude.", "waiter", "negative"),
    ("We came on a Friday and loved the noodles.", "noodles", "positive"),
    ("After the movie we had a cold, greasy burger.", "burger", "negative"),
    ("The service made my birthday a pleasure.", "service", "positive"),
    ("My friend said that the prices are absurd for this town.", "prices", "negative"),
]


def train() -> AbsaModel:
    model = AbsaModel.from_pretrained(ENCODER, ENCODER, spacy_model="en_core_web_sm")
    rows = [{"text": text, "span": span, "label": label, "ordinal": 0} for text, span, label in EXAMPLES]
    with tempfile.TemporaryDirectory() as scratch:
        arguments = TrainingArguments(output_dir=scratch, max_steps=5, save_strategy="no", report_to="none")
        AbsaTrainer(model, args=arguments, train_dataset=Dataset.from_list(rows)).train()
    return model


def main() -> None:
    """It encodes its whole input once for each noun, so it is given sentences, on which it is the fastest."""
    splitter = spacy.blank("en")
    splitter.add_pipe("sentencizer")
    sentences = [sentence.text for review in splitter.pipe(json.load(sys.stdin)) for sentence in review.sents]
    model = train()
    model.predict(sentences[:8])
    start = time.perf_counter()
    model.predict(sentences)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
