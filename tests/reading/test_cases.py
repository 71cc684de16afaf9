"""Kinds of sentence that other tools are known to misread. The reader is never trained on these."""

import json
from pathlib import Path

import pytest

from ratings.taxonomy import default_taxonomy

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_a_kind_of_sentence_is_read_rightly(read, case):
    text = case["text"]
    reading = read(text)

    def signs(aspect, target=""):
        return {
            (opinion.sentiment > 3) - (opinion.sentiment < 3)
            for opinion in reading.opinions
            if aspect in default_taxonomy().lineage(opinion.aspect)
            and target in (opinion.target.of(text).lower() if opinion.target else "")
        }

    for expected in case["expect"]:
        assert signs(expected["aspect"], expected["target"]) == {expected["sign"]}, expected
    for aspect in case["absent"]:
        assert not signs(aspect), aspect
    assert set(case["dishes"]) <= {mention.span.of(text).lower() for mention in reading.mentions}
