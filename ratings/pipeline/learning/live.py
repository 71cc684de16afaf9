"""The models that the site reads and matches with now. Asking costs one small query; each is loaded once."""

from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files

from ratings.dishes.inputs import Matcher
from ratings.dishes.matchers import load_matcher
from ratings.models import Taught
from ratings.reading.results import Reader
from ratings.reading.shipped import shipped_version

Part = Taught.Part
READING = (Part.READER, Part.ASPECT)

# Of each live model: its id, its aspect if it has one, and the digest of its arrays.
Identities = tuple[tuple[int, str, str], ...]


def base_of(part: str) -> str:
    """The version of the shipped model that this part is fitted on."""
    return _ranker_version() if part == Part.MATCHER else shipped_version()


def live_version() -> str:
    """That of `live_reader()`, without loading it."""
    return _version(_live(*READING))


def live_reader() -> Reader:
    return _reader(_live(*READING))


def live_matcher() -> Matcher:
    return _matcher(_live(Part.MATCHER))


def _live(*parts: str) -> Identities:
    models = Taught.objects.live().filter(part__in=parts, base=base_of(parts[0]))
    return tuple(models.order_by("aspect").values_list("pk", "aspect", "digest"))


def _version(live: Identities) -> str:
    taught = sha256(" ".join(f"{aspect}:{digest}" for _, aspect, digest in live).encode()).hexdigest()
    return f"{shipped_version()}+{taught[:10]}" if live else shipped_version()


@lru_cache(1)
def _reader(live: Identities) -> Reader:
    """Imported here, so that the model loads only in a process that reads, and after Celery has forked it."""
    from ratings.learning.arrays import unpack
    from ratings.learning.correction import Correction
    from ratings.learning.finder import Finder
    from ratings.learning.taught import TaughtReader
    from ratings.reading.neural import load_reader

    if not live:
        return load_reader()
    arrays = {aspect: unpack(_packed(pk)) for pk, aspect, _ in live}
    correction = Correction(arrays.pop("")) if "" in arrays else None
    return TaughtReader(load_reader(), correction, [Finder(*found) for found in arrays.items()], _version(live))


@lru_cache(1)
def _matcher(live: Identities) -> Matcher:
    from ratings.dishes.matchers.ranker import Ranker
    from ratings.learning.arrays import unpack

    return Ranker(unpack(_packed(live[0][0]))) if live else load_matcher()


def _packed(pk: int) -> bytes:
    return bytes(Taught.objects.get(pk=pk).arrays)


@cache
def _ranker_version() -> str:
    weights = files("ratings.dishes.matchers") / "weights" / "ranker.npz"
    return f"ranker-{sha256(weights.read_bytes()).hexdigest()[:10]}"
