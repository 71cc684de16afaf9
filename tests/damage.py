"""Hypothesis strategies for what goes wrong with files."""

import copy

from hypothesis import strategies as st

ODD = ["", " ", "\0", "a\0b", "\ud800", "9" * 30, "-1", "nan", "1e999", "²", "٣", "0000-00-00", "9999-12-31", "[", "{}"]
cells = st.sampled_from([*ODD, None, True, 10**30, -1, 0, 1.5, float("nan"), float("inf")]) | st.text(max_size=5)
values = cells | st.lists(cells, max_size=2) | st.dictionaries(st.sampled_from(["name", "text"]), cells)


@st.composite
def damaged(draw, sound):
    """The bytes with a few changed, added or lost, and perhaps cut short."""
    content = bytearray(sound)
    places = st.sampled_from(range(len(sound)))
    for at, lost in draw(st.lists(st.tuples(places, st.sampled_from([1, 1, 1, 0, 5])), min_size=1, max_size=3)):
        content[at : at + lost] = draw(st.binary(min_size=1, max_size=1) | st.sampled_from([b"9", b'"', b"\xff"]))
    return bytes(content[: draw(st.sampled_from([None, None, None, draw(places)]))])


@st.composite
def altered(draw, sound):
    """The JSON value with any one of its parts, however deep, replaced."""
    whole = copy.deepcopy(sound)

    def parts(value):
        for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield value, key
            yield from parts(value[key])

    holder, key = draw(st.sampled_from(list(parts(whole))))
    holder[key] = draw(values)
    return whole
