"""The trained model's two ONNX graphs."""

from pathlib import Path

import numpy as np
import onnxruntime

from ratings.reading.chances import Floats, Integers
from ratings.reading.pairs import place_pairs
from ratings.reading.passages import Passage
from ratings.reading.shipped import PAIR_HEAD_FILE, TAGGER_FILE, TOKENIZER_FILE
from ratings.reading.tokens import Tokens, Vocabulary


def open_session(model: Path) -> onnxruntime.InferenceSession:
    """A session that runs in the thread that calls it. Several threads may call it at once."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every length of passage
    # The fused kernel takes five times as long as the two that it replaces: a seventh of the whole pass.
    slower = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], disabled_optimizers=slower)


def tagger_inputs(vocabulary: Vocabulary, tokens: Tokens, passage: Passage) -> dict[str, Integers]:
    ids, shapes = np.zeros((2, 1, passage.end - passage.context + 2), np.int64)
    ids[0, 0], ids[0, -1] = vocabulary.opening, vocabulary.closing
    ids[0, 1:-1] = tokens.ids[passage.context : passage.end]
    shapes[0, 1:-1] = tokens.shapes[passage.context : passage.end]
    return {"ids": ids, "shapes": shapes}


class Graphs:
    """Runs one passage at a time: int8 takes its scale from the whole input, so batches would sway each other."""

    def __init__(self, folder: Path) -> None:
        self.vocabulary = Vocabulary(folder / TOKENIZER_FILE)
        self._tagger = open_session(folder / TAGGER_FILE)
        self._pair_head = open_session(folder / PAIR_HEAD_FILE)

    def tag(self, tokens: Tokens, passage: Passage) -> tuple[Floats, Floats]:
        """A state and scores for the opening token, each of the passage's own, and the closing token."""
        states, scores = self._tagger.run(None, tagger_inputs(self.vocabulary, tokens, passage))
        return states, scores

    def pair(
        self, states: Floats, sentence_numbers: Integers, opinions: Integers, targets: Integers
    ) -> tuple[Floats, Floats, Floats]:
        """Vectors, scores and link scores, each indexed first by opinion and then by target."""
        shape = len(opinions), len(targets)
        pair_opinions, pair_targets = np.divmod(np.arange(shape[0] * shape[1]), shape[1])
        inputs = {
            "states": states,
            "opinions": opinions,
            "targets": targets,
            "pair_opinions": pair_opinions,
            "pair_targets": pair_targets,
            "placements": place_pairs(opinions, targets, sentence_numbers).reshape(-1, 3),
        }
        vectors, scores, links = self._pair_head.run(None, inputs)
        return vectors.reshape(*shape, -1), scores.reshape(*shape, -1), links.reshape(shape)
