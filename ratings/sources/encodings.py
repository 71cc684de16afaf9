"""Which encoding a file is taken to be in, and what a person needs in order to check that."""

import re

import chardet

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# With every code page allowed, a short Western file is often taken for a Baltic or Cyrillic one.
GUESSED = {
    "cp1252": "Windows Western",
    "mac-roman": "Mac Roman",
    "cp1251": "Windows Cyrillic",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp949": "Korean",
}
CODE_PAGES = GUESSED | {
    "cp1250": "Windows Central European",
    "cp1253": "Windows Greek",
    "cp1254": "Windows Turkish",
    "cp1255": "Windows Hebrew",
    "cp1256": "Windows Arabic",
    "cp1257": "Windows Baltic",
    "cp1258": "Windows Vietnamese",
    "cp874": "Thai",
    "cp950": "Chinese, traditional",
}
WORDS_SHOWN = 5
# A character beyond ASCII, and the rest of its word. Quotes and dashes are alike in all of Windows' code pages.
_TELLING = re.compile(r"[A-Za-z]{0,12}[^\x00-\x7f‘’“”–—…\xa0][^\x00-@\[-`{-\x7f]{0,12}")


def guess_encoding(sample: bytes) -> str:
    found = chardet.detect(
        sample, max_bytes=len(sample) + 1, include_encodings=(*UNICODE, *GUESSED), compat_names=False
    )
    return found["encoding"] or "utf-8"


def describe_guess(encoding: str, sample: bytes) -> str:
    """Nothing tells code pages apart for sure: chardet is as confident of its wrong answers as of its right ones."""
    words = list(dict.fromkeys(_TELLING.findall(sample.decode(encoding, errors="replace"))))
    if not words:
        return ""
    shown = ", ".join(f'"{word}"' for word in words[:WORDS_SHOWN])
    return f"is not UTF-8, and was taken for {CODE_PAGES.get(encoding, encoding)} ({encoding}), which gives {shown}"
