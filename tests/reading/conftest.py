import pytest

from ratings.reading.neural import load_reader


@pytest.fixture(scope="session")
def reader():
    return load_reader()


@pytest.fixture(scope="session")
def read(reader):
    return lambda text: reader.read([text])[0]
