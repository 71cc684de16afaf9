"""Which language a review is in, by Chromium's CLD2. When in doubt it is English, so that it is read."""

import re

import pycld2

from ratings.reading.results import ENGLISH

UNDETERMINED = "und"
LEAST_ENGLISH_PERCENT = 30
SHORT = 60
# CLD2 knows some 160 languages, and a few words of English are always a fair match for one of them: it takes
# "fast service" for Nynorsk. So of a short text in Latin letters, we believe only the languages that are likely anyway.
LIKELY_IN_LATIN_LETTERS = frozenset(
    {"cs", "de", "es", "fi", "fr", "hu", "id", "it", "nl", "pl", "pt", "ro", "sv", "tr", "vi"}
)
_CURRENT_CODES = {"iw": "he", "jw": "jv", "xx": UNDETERMINED}

_LETTER_BEYOND_LATIN = re.compile(r"[^\W\d_\x00-\u02ff\u1e00-\u1eff]")
_NONCHARACTERS = "".join(chr(plane + end) for plane in range(0, 0x110000, 0x10000) for end in (0xFFFE, 0xFFFF))
_REFUSED = re.compile(f"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef{_NONCHARACTERS}]")


def detect_language(text: str) -> str:
    """An ISO 639 code, or "" for a text that is only white space. A review that gives an English version is English."""
    if not text or text.isspace():
        return ""
    line = text.replace("\n", " ")
    acceptable = line if line.isprintable() else _REFUSED.sub(" ", line)  # the search costs more than the detection
    _, _, guesses = pycld2.detect(acceptable, isPlainText=True, bestEffort=True, hintLanguage=ENGLISH)
    percents: dict[str, int] = {code.partition("-")[0]: percent for _, code, percent, _ in reversed(guesses)}
    best = max(percents, key=percents.__getitem__)
    if best == "un" or percents.get(ENGLISH, 0) >= LEAST_ENGLISH_PERCENT:
        return ENGLISH
    doubtful = best == "xx" or (len(text) < SHORT and best not in LIKELY_IN_LATIN_LETTERS)
    if doubtful and not _LETTER_BEYOND_LATIN.search(text):
        return ENGLISH
    return _CURRENT_CODES.get(best, best)
