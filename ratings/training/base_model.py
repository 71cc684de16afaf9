"""The pretrained encoders and vocabularies that training starts from."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Regex, Tokenizer, pre_tokenizers
from torch import Tensor

from ratings.training.encoder import POSITIONS, Architecture, Encoder


class BaseModel(NamedTuple):
    name: str
    architecture: Architecture
    first_position: int = 0

    def file(self, name: str) -> Path:
        return Path(hf_hub_download(self.name, name))

    def weights(self) -> dict[str, Tensor]:
        return {name.removeprefix("roberta."): part for name, part in load_file(self.file("model.safetensors")).items()}


LARGE = BaseModel("FacebookAI/roberta-large", Architecture(24, 1024, 4096, 16, 50265, 50264, 1e-5), 2)
SMALL = BaseModel("sentence-transformers/all-MiniLM-L6-v2", Architecture(6, 384, 1536, 12, 30522, 103, 1e-12))

LEAST_SYMBOL_COUNT = 3
LAYER_PARTS = {
    "attended": "attention.output.dense",
    "attended_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "narrow_norm": "output.LayerNorm",
}


def load_pretrained(encoder: Encoder, base: BaseModel) -> None:
    given = base.weights()
    weights = {
        "tokens.weight": given["embeddings.word_embeddings.weight"],
        # BERT adds the first segment's embedding to every token of a single text.
        "positions.weight": given["embeddings.position_embeddings.weight"][base.first_position :][:POSITIONS]
        + given["embeddings.token_type_embeddings.weight"][0],
        "shapes.weight": torch.zeros_like(encoder.shapes.weight),
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = given[f"embeddings.LayerNorm.{kind}"]
        for number in range(len(encoder.layers)):
            ours, theirs = f"layers.{number}", f"encoder.layer.{number}"
            projections = [given[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
            weights[f"{ours}.query_key_value.{kind}"] = torch.cat(projections)
            weights |= {
                f"{ours}.{part}.{kind}": given[f"{theirs}.{source}.{kind}"] for part, source in LAYER_PARTS.items()
            }
    encoder.load_state_dict(weights)


def write_tokenizer(path: Path, texts: Iterable[str]) -> dict[int, list[int]]:
    """Write BERT's tokenizer, changed to see emoji. Returns the id of each emoji added, and the ids of its name.

    As it comes, it reads "delicious😍" as one unknown word.
    """
    description = json.loads(SMALL.file("tokenizer.json").read_text(encoding="utf-8"))
    # A review that spells out "[SEP]" must not be able to pass it for the real thing.
    description |= {"truncation": None, "padding": None, "added_tokens": [], "post_processor": None}
    pieces = description["model"]["vocab"]
    counts = Counter(symbol for text in texts for symbol in text if unicodedata.category(symbol) == "So")
    symbols = sorted(symbol for symbol, count in counts.items() if count >= LEAST_SYMBOL_COUNT and symbol not in pieces)
    for number, symbol in enumerate(symbols):
        pieces[symbol] = pieces.pop(f"[unused{number}]")

    tokenizer = Tokenizer.from_str(json.dumps(description))
    apart = pre_tokenizers.Split(Regex(r"[\p{So}\p{Sk}\p{Sc}]"), "isolated")
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([apart, pre_tokenizers.BertPreTokenizer()])
    tokenizer.save(str(path), pretty=False)
    return {pieces[symbol]: tokenizer.encode(unicodedata.name(symbol)).ids for symbol in symbols}


def start_from_names(encoder: Encoder, names: dict[int, list[int]]) -> None:
    """An emoji starts as the mean of the words of its name, such as "thumbs up sign"."""
    embeddings = encoder.tokens.weight.detach()
    for symbol, name in names.items():
        embeddings[symbol] = embeddings[name].mean(0)
