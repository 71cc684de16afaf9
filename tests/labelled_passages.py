"""Rows of labelled data, written by quoting their words."""

import json

from ratings.reading.sentences import split_sentences


def span(text, words):
    return words and [text.index(words), text.index(words) + len(words)]


def passage(text, *labels):
    """Each label is (target, opinion, aspect, sentiment), and then perhaps "dish" or "implicit"."""
    sentences = split_sentences(text)
    return {
        "text": text,
        "sentences": sentences,
        "labels": [
            {
                "sentence": next(s for s in sentences if text.index(opinion or target) < s.end),
                "target": span(text, target),
                "opinion": span(text, opinion),
                "aspect": aspect,
                "sentiment": sentiment,
                "dish": "dish" in flags,
                "implicit": "implicit" in flags,
            }
            for target, opinion, aspect, sentiment, *flags in labels
        ],
    }


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
