"""The readers that a person can choose between."""

from ratings.reading.results import Reader

METHODS = ("neural", "paper")


class MethodError(ValueError):
    """A method cannot be used; the message says what to do."""


def load_method(name: str) -> Reader:
    """Each is imported only when it is chosen, since its libraries are slow to load."""
    if name == "neural":
        from ratings.reading.neural import load_reader

        return load_reader()
    if name == "paper":
        from ratings.reading.paper.reader import load_paper_reader

        return load_paper_reader()
    raise MethodError(f'"{name}" is not a method; choose from {", ".join(METHODS)}')
