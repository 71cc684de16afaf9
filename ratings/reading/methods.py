"""The readers that a person can choose between."""

from ratings.reading.results import Reader

METHODS = ("neural",)


def load_method(name: str) -> Reader:
    """Each is imported only when it is chosen, since its libraries are slow to load."""
    if name == "neural":
        from ratings.reading.neural import load_reader

        return load_reader()
    raise ValueError(f'"{name}" is not a method; choose from {", ".join(METHODS)}')
