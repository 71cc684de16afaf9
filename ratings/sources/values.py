"""Cells to values: text, ratings, prices and the rest, as people and services write them."""

import math
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Any

import ftfy
from price_parser import Price

from ratings.sources import limits
from ratings.sources.errors import RowError, quote

BLANKS = {"", "-", "–", "—", "n/a", "na", "#n/a", "nan", "nat", "null", "none", "unknown"}
UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]")
# Scrapers often save UTF-8 that they took for Latin-1 ("Iâ€™ve"), or cut an emoji in half. Mending that is slow.
GARBLED = re.compile("[\xc2-\xf4][^\x00-\x7f]|Ã |[\x80-\x9f\ud800-\udfff]")
UNDECODED = re.compile("[\udc80-\udcff]")
# A spreadsheet would run a cell that starts with one of these, so exports put an apostrophe first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")

STAR_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
RATING = re.compile(
    r"(?:rated\s*)?(\d+(?:[.,]\d+)?(?:e[+-]?0?\d)?)[\s-]*(?:stars?\s*)?(?:(?:/|of|out of)\s*(5|10|100)(?:[.,]0)?)?"
    r"\s*(?:stars?|star rating|bubbles?|[★⭐*])?"
)
BARE_NUMBER = re.compile(r"\d{1,3}(?:[.,]\d{1,20})?")
SCALE = re.compile(r"(?:out[ _]of|/|(?<!\d)[01][ _]?(?:-|–|to))[ _]?(10|100)(?!\d)", re.IGNORECASE)
NO_PRICE = re.compile(r"m\.?p\.?|m/p|mkt\.?|market( price)?|variable|varies|seasonal|s\.?q\.?|p\.?o\.?a\.?|ask.*")
# "$", "kr" and "¥" each stand for several currencies, so they are kept as written.
CURRENCY_CODES = {"€": "EUR", "EURO": "EUR", "£": "GBP", "₹": "INR", "US$": "USD", "A$": "AUD", "AU$": "AUD"}
CURRENCY_CODES |= {"C$": "CAD", "CA$": "CAD", "NZ$": "NZD", "R$": "BRL", "₩": "KRW", "₺": "TRY", "ZŁ": "PLN"}
YES = {"1", "1.0", "true", "yes", "y", "x", "closed"}
NO = {"0", "0.0", "false", "no", "n", "open"}


def is_blank(value: Any) -> bool:
    return value is None or str(value).strip().lower() in BLANKS


def escape_formula(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unescape_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def parse_text(value: Any, what: str = "the text", limit: int = limits.REVIEW_LENGTH) -> str:
    if not isinstance(value, str):
        if isinstance(value, list | dict):
            raise RowError(f"{what} is a list, not text")
        if value is None or value != value:  # pandas writes a missing text as NaN
            return ""
        value = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    if len(value) > limit:
        raise RowError(f"{what} is longer than {limit:,} characters")
    text: str = value
    if not text.isascii():
        if UNDECODED.search(text):
            raise RowError(f"{what} has bytes of another encoding: name the file's with --encoding")
        if GARBLED.search(text):
            text = ftfy.fixes.fix_surrogates(ftfy.fix_encoding(text))
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    if not text.replace("\n", "").isprintable():
        text = UNPRINTABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return text.strip()


def parse_name(value: Any, what: str = "the name", limit: int = limits.NAME_LENGTH) -> str:
    return "" if value is None else " ".join(parse_text(value, what, limit).split())


def english_part(text: str) -> str:
    """Google gives the translation before the original or after it, depending on the export."""
    original, marker, rest = text.partition("(Translated by Google)")
    return (rest.partition("(Original)")[0].strip() or original.strip()) if marker else text


def parse_stars(value: Any, out_of: int = 5) -> float | None:
    """`out_of` is the top of the scale of a bare number."""
    return None if value is None else _parse_stars(str(value)[:100], out_of)


def scale_in(heading: str) -> int | None:
    """The top of the scale of a column called "Score (1-10)"."""
    match = SCALE.search(heading)
    return int(match[1]) if match else None


@lru_cache(maxsize=1024)
def _parse_stars(written: str, out_of: int) -> float | None:
    if is_blank(written):
        return None
    text = written.replace("\ufe0f", "").strip()
    if re.fullmatch(r"[★⭐*]+½?[☆✩]*", drawn := text.replace(" ", "")):
        stars = len(drawn.rstrip("½☆✩")) + 0.5 * ("½" in drawn)
    else:
        text = unicodedata.normalize("NFKC", text.replace("½", ".5")).lower()
        match = RATING.fullmatch(re.sub("^[a-z]+", lambda word: STAR_WORDS.get(word[0], word[0]), text))
        stars = float(match[1].replace(",", ".")) if match else 0
        top = int(match[2] or out_of) if match else 5
        if top != 5:
            stars = max(1, stars * 5 / top)
    if not 1 <= stars <= 5:
        raise RowError(f"{quote(written)} is not a rating from 1 to {out_of}")
    return float(stars)


def parse_price(value: Any) -> tuple[Decimal | None, str]:
    """The amount and its currency. Of several ("8 / 12"), the first."""
    text = unicodedata.normalize("NFKC", str(value)[:100]).strip()
    if is_blank(value) or NO_PRICE.fullmatch(text.lower()):
        return None, ""
    if text.lower() == "free":
        return Decimal(0), ""
    price = Price.fromstring(text)
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    amount = Decimal(text) if is_number or re.fullmatch(r"\d(\.\d+)?[eE][+-]?\d\d?", text) else price.amount
    if amount is None or not 0 <= amount < 10**8 or re.match(r"\D{0,4}[-−]\D?\d|#", text):
        raise RowError(f"{quote(value)} is not a price")
    return amount.quantize(Decimal("0.01")), parse_currency(price.currency)


def parse_currency(value: Any) -> str:
    text = parse_name(value, "the currency").upper().rstrip(".")
    code = CURRENCY_CODES.get(text, text)
    if len(code) > 3:
        raise RowError(f"{quote(value)} is not a currency: use a code such as EUR")
    return code


def currency_in(heading: str) -> str:
    """The currency of a column called "Price (€)"."""
    match = re.search(r"[$€£₹¥]|(?<=[(\[])[A-Z]{3}(?=[)\]])", heading)
    return parse_currency(match[0]) if match else ""


def parse_price_level(value: Any) -> int | None:
    """1 to 4. A range ("$$ - $$$") counts as its lower end; a sum of money ("£10–20") is no level."""
    match = re.fullmatch(r"([1-4])(?:\.0)?|([$€£₹¥]{1,4})(?:\s*[-–]\s*[$€£₹¥]+)?", str(value).strip())
    return None if match is None else int(match[1] or len(match[2]))


def parse_coordinate(value: Any, what: str, bound: int) -> float | None:
    if is_blank(value):
        return None
    try:
        degrees = float(str(value).replace(",", ".").replace("−", "-"))
    except ValueError:
        degrees = math.nan
    if not -bound <= degrees <= bound:
        raise RowError(f"{quote(value)} is not a {what}")
    return degrees


def parse_flag(value: Any, what: str) -> bool | None:
    if is_blank(value):
        return None
    text = str(value).strip().lower()
    if text not in YES | NO:
        raise RowError(f"{quote(value)} under {what} is neither yes nor no")
    return text in YES


def parse_list(value: Any, what: str) -> tuple[str, ...]:
    if is_blank(value):
        return ()
    if not isinstance(value, list | tuple):
        text = parse_text(value, what)
        value = text.split(";") if ";" in text else re.split(r"[,|]", text.strip("[]"))
    return tuple(dict.fromkeys(filter(None, (parse_name(part, what, 100).strip("'\"") for part in value))))
