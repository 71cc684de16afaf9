"""These need the `train` extra. They use a network of one layer with random weights, so nothing is downloaded."""

import shutil
from random import Random

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from ratings.reading.graphs import Graphs  # noqa: E402
from ratings.reading.passages import Passage  # noqa: E402
from ratings.reading.results import Span  # noqa: E402
from ratings.reading.shipped import SHIPPED_MODEL, TOKENIZER_FILE  # noqa: E402
from ratings.reading.tokens import Vocabulary  # noqa: E402
from ratings.training import batches, distillation, export, fitting, losses  # noqa: E402
from ratings.training.corpus import ASPECTS  # noqa: E402
from ratings.training.examples import Example, Label  # noqa: E402
from ratings.training.network import Network  # noqa: E402

SOUP = Example(
    "The pea soup was too cold.",
    (Label(Span(4, 12), Span(17, 25), frozenset({"cooking"}), frozenset({2}), dish=True, implicit=True),),
)


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(SHIPPED_MODEL / TOKENIZER_FILE)


@pytest.fixture
def network():
    torch.manual_seed(0)
    return Network(len(ASPECTS), layers=1).eval()


def batch_of(vocabulary, *examples):
    [batch] = batches.make_batches(examples, vocabulary, ASPECTS, Random(0))
    return batch | {"ids": batch["unmasked_ids"]}


def test_labels_become_tags_and_links(vocabulary):
    batch = batch_of(vocabulary, SOUP)
    assert batch["target_tags"][:9].tolist() == [0, 0, 3, 4, 0, 0, 0, 0, 0]
    assert batch["opinion_tags"][:9].tolist() == [0, 0, 0, 0, 0, 1, 2, 0, 0]
    assert batch["targets"].tolist() == [[0, 1], [2, 4]]
    assert batch["links"].tolist() == [False, True]


def test_passages_packed_in_one_row_do_not_see_each_other(network, vocabulary):
    alone, _ = losses.tag_batch(network, batch_of(vocabulary, SOUP))
    packed, _ = losses.tag_batch(network, batch_of(vocabulary, Example("Rude host."), SOUP))
    assert torch.allclose(alone[:9], packed[5:14], atol=0.03)


def test_training_lowers_every_loss(network, vocabulary):
    batch, fitter = batch_of(vocabulary, SOUP), fitting.Fitter(network, 1e-4)
    before = losses.label_losses(network, batch)
    for _ in range(5):
        fitter.step(losses.label_losses(network, batch), done=0.5)
    after = losses.label_losses(network, batch)
    assert all(after[name] < before[name] for name in before)


def test_only_a_student_that_answers_as_its_teacher_has_nothing_to_learn(network, vocabulary):
    batch = batch_of(vocabulary, Example(SOUP.text), Example("Rude host. Fine wine."))
    same = distillation.distillation_losses(network, network, batch)
    other = distillation.distillation_losses(Network(len(ASPECTS), layers=1), network, batch)
    assert "taught links" in same
    assert all(abs(loss) < 1e-5 for loss in same.values())
    assert all(loss > 1e-5 for loss in other.values())


def test_the_exported_graph_answers_as_the_network_does(network, vocabulary, tmp_path):
    shutil.copy(SHIPPED_MODEL / TOKENIZER_FILE, tmp_path)
    export.export_graphs(network, tmp_path)
    tokens = vocabulary.tokenize("Rude host. The pea soup was too cold.")
    _, scores = Graphs(tmp_path).tag(tokens, Passage(0, 0, len(tokens)))
    _, expected = losses.tag_batch(network, batch_of(vocabulary, Example("Rude host. The pea soup was too cold.")))
    assert np.abs(scores - expected[: len(scores)].detach().numpy()).max() < 0.1
