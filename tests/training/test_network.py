"""These need the `train` extra. They use a network of one layer with random weights, so nothing is downloaded."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from ratings.reading.graphs import Graphs  # noqa: E402
from ratings.reading.passages import Passage  # noqa: E402
from ratings.reading.shipped import SHIPPED_MODEL, TOKENIZER_FILE  # noqa: E402
from ratings.training import distillation, export, fitting, losses, restoring, slimming  # noqa: E402
from ratings.training.base_model import SMALL  # noqa: E402
from ratings.training.corpus import ASPECTS  # noqa: E402
from ratings.training.examples import Example  # noqa: E402
from ratings.training.hardware import DEVICE, on_device  # noqa: E402
from ratings.training.network import Network, Teacher  # noqa: E402
from ratings.training.preparing import Preparer  # noqa: E402
from tests.training.small_batches import SOUP, arrays_of, letters, vocabulary  # noqa: E402

ONE_LAYER = replace(SMALL.architecture, layers=1, inner_width=128)


def made(kind, architecture=ONE_LAYER):
    return kind(len(ASPECTS), architecture).to(DEVICE).eval()


@pytest.fixture
def network():
    torch.manual_seed(0)
    return made(Network)


@pytest.fixture(params=["reader", "teacher"])
def either(request, network):
    return network if request.param == "reader" else made(Teacher, replace(ONE_LAYER, width=48))


def test_passages_packed_in_one_row_do_not_see_each_other(either, tmp_path):
    teacher = letters(tmp_path)
    alone, _ = either.tag(on_device(arrays_of(SOUP, teacher=teacher)))
    batch = on_device(arrays_of(Example("Rude host."), SOUP, teacher=teacher))
    packed, _ = either.tag(batch)
    assert torch.allclose(alone[:9], packed[slice(*batch["passages"][1])], atol=0.05)


def test_training_lowers_every_loss(either, tmp_path):
    batch, fitter = on_device(arrays_of(SOUP, teacher=letters(tmp_path))), fitting.Fitter(either, 1e-4)
    before = losses.label_losses(either, batch)
    for _ in range(8):
        fitter.step(losses.label_losses(either, batch), done=0.5)
    after = losses.label_losses(either, batch)
    assert all(after[name] < before[name] for name in before)


def test_only_a_student_that_answers_as_its_teacher_has_nothing_to_learn(network):
    with ThreadPoolExecutor(1) as pool:
        preparer = Preparer(pool, SHIPPED_MODEL / TOKENIZER_FILE, None)
        batches = preparer.batches([Example(SOUP.text), Example("Rude host. Fine wine.")], 1, Random(0))
        [answered] = distillation.answer(network, batches, preparer)
    same = distillation.distillation_losses(network, answered)
    other = distillation.distillation_losses(made(Network), answered)
    assert "taught links" in same
    assert all(abs(loss) < 1e-3 for loss in same.values())
    assert all(loss > 1e-3 for loss in other.values())


def test_a_slimmed_network_is_narrower_and_answers_as_before_on_what_it_was_refitted_to(network):
    batch = on_device(arrays_of(SOUP))
    slim = slimming.slimmed(network, 40, [batch])
    assert slim.encoder.layers[0].widen.out_features == 40
    assert torch.allclose(slim.tag(batch)[0][:9], network.tag(batch)[0][:9], atol=0.05)


def test_the_exported_graph_answers_as_the_network_does(network, tmp_path):
    text = "Rude host. The pea soup was too cold."
    _, expected = network.tag(on_device(arrays_of(Example(text))))
    shutil.copy(SHIPPED_MODEL / TOKENIZER_FILE, tmp_path)
    export.export_graphs(network, tmp_path)
    tokens = vocabulary().tokenize(text)
    _, scores = Graphs(tmp_path).tag(tokens, Passage(0, 0, len(tokens)))
    assert np.abs(scores - expected[: len(scores)].detach().cpu().numpy()).max() < 0.1


@pytest.mark.parametrize("slim", [False, True])
def test_an_exported_network_is_restored_but_for_rounding(network, slim, tmp_path):
    # Export stores equal tensors once, and an untrained network has many.
    for part in network.parameters():
        part.detach().add_(torch.randn_like(part) / 100)
    if slim:
        network = slimming.slimmed(network, 40, [on_device(arrays_of(SOUP))])
    export.export_graphs(network, tmp_path)
    again = restoring.restored(tmp_path).cpu()
    assert again.encoder.layers[0].activation is network.encoder.layers[0].activation
    for name, part in network.state_dict().items():
        assert (again.state_dict()[name] - part).abs().max() <= part.abs().max() / 50, name
