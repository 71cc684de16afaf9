class FileError(Exception):
    """A file cannot be read, or not past some point. The message names the cause and, where there is one, the fix."""


class RowError(Exception):
    """One row cannot be used. The rest of its file can."""


class MissingOptionError(RowError):
    """A row needs an option such as --city. If they all do, the file is refused once, and not row by row."""


def quote(value: object) -> str:
    """A value as a message shows it: on one line, and cut short."""
    text = " ".join(str(value).split())
    return f'"{text[:60]}…"' if len(text) > 60 else f'"{text}"'
