"""A reading for a person at a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.termcolors import colorize

from ratings.management.terminal import printable
from ratings.reading.results import ENGLISH, Opinion, Reading, Span

# The sign is spelled out too, for those who cannot see the colour.
VERDICTS = {1: ("--", "red"), 2: ("-", "red"), 3: ("o", "yellow"), 4: ("+", "green"), 5: ("++", "green")}
LONGEST_QUOTE = 400


@dataclass(frozen=True, slots=True)
class Readable:
    coloured: bool

    def lines(self, where: str, text: str, reading: Reading, item_names: Sequence[str | None]) -> Iterator[str]:
        """Each sentence that holds an opinion, with its opinions under it, and then the dishes."""
        yield self._paint(printable(where), "bold")
        if reading.language not in (ENGLISH, ""):
            yield f"  Not in English ({reading.language}), so not read."
        elif not reading.opinions:
            yield "  No opinions."
        for sentence, opinions in groupby(reading.opinions, lambda opinion: opinion.sentence):
            yield f"  {_quote(text, sentence)}"
            yield from (self._opinion(text, opinion) for opinion in opinions)
        dishes = (
            self._paint(_quote(text, mention.span), "underscore") + (f" (menu: {printable(name)})" if name else "")
            for mention, name in zip(reading.mentions, item_names, strict=True)
        )
        if reading.mentions:
            yield f"  Dishes: {', '.join(dishes)}"
        yield ""

    def _opinion(self, text: str, opinion: Opinion) -> str:
        sign, colour = VERDICTS[opinion.sentiment]
        verdict = self._paint(f"{sign:>2} {opinion.aspect:18}", "bold", colour)
        target = self._paint(_quote(text, opinion.target), "underscore") + ": " if opinion.target else ""
        words = self._paint(_quote(text, opinion.words), colour=colour) if opinion.words else ""
        return f"    {verdict} {target}{words} ({opinion.confidence:.0%} sure)"

    def _paint(self, text: str, style: str = "", colour: str = "") -> str:
        if not self.coloured:
            return text
        return colorize(text, [style] if style else [], **({"fg": colour} if colour else {}))


def _quote(text: str, span: Span) -> str:
    quote = " ".join(printable(span.of(text)).split())
    return quote if len(quote) <= LONGEST_QUOTE else quote[:LONGEST_QUOTE] + "…"
