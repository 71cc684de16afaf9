"""Where sentences begin and end. Needs no model."""

import re

from ratings.reading.results import Span

ABBREVIATIONS = ("mr", "mrs", "ms", "dr", "st", "vs", "approx", "e.g", "i.e", "a.m", "p.m", "oz", "lb", "rs")
_NO_ABBREVIATION = "".join(rf"(?<!\b(?i:{re.escape(word)})\.)" for word in ABBREVIATIONS)

# Each branch looks only at the last mark of a run such as "!!!!", which keeps the search linear.
_END = re.compile(
    rf"""[.!?…。\n\r\u2028\u2029](?:
        (?<=[\n\r\u2028\u2029。])
      | (?<=[!?]) ["'”’)\]]{{0,3}} (?=\s)
      | (?<=[^.]\.) {_NO_ABBREVIATION} (?<!^\d\.) ["'”’)\]]{{0,3}} (?=\s)
      | (?=\s{{1,3}}[A-Z]) (?:(?<=\.\.)|(?<=…))     # dots end a sentence only before a capital
      | (?<=[a-z]{{2}}.) (?=[A-Z][a-z])             # the space was forgotten
    )""",
    re.VERBOSE | re.MULTILINE,
)


def split_sentences(text: str) -> list[Span]:
    """The sentences of a text, in order. Together they hold all of it but the white space between them."""
    sentences = []
    start = 0
    for end in (*(match.end() for match in _END.finditer(text)), len(text)):
        piece = text[start:end].lstrip()
        if piece:
            first = end - len(piece)
            sentences.append(Span(first, first + len(piece.rstrip())))
        start = end
    return sentences
