"""The paper's reader, for tests that skip where its parser is not installed."""

from importlib.util import find_spec

import pytest

from ratings.reading.methods import load_method
from ratings.reading.results import Span


@pytest.fixture(scope="session")
def paper():
    if not find_spec("en_core_web_sm"):
        pytest.skip("needs spaCy's parser: python -m spacy download en_core_web_sm")
    return load_method("paper")


@pytest.fixture(scope="session")
def parse(paper):
    return lambda text: paper.parser.parse(text, [Span(0, len(text))])[0]
