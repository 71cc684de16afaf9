import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.crowd import tags
from ratings.reading.labels import LabelledOpinion
from ratings.reading.results import Span
from ratings.taxonomy import default_taxonomy


def test_the_papers_own_example():
    text, whole = "Pizza was small in that big restaurant", Span(0, 38)
    opinions = [
        LabelledOpinion("portion", 2, Span(0, 5), Span(10, 15), dish=True, implicit=True),
        LabelledOpinion("space", 4, Span(28, 38), Span(24, 27), implicit=True),
        LabelledOpinion("restaurant", 3, Span(28, 38)),
    ]
    assert tags.write(text, whole, tags.tags_of(opinions, whole)) == (
        "<Start: Food_item> Pizza <End> was <Start: Food_item_size> small <End> in that "
        "<Start: Environment_size> big <End> <Start: Restaurant> restaurant <End>"
    )


@given(st.data(), st.lists(st.sampled_from(["a", " ", "🍕", "<End>", "<Start: X>", "&#60;", "&", "\n"]), min_size=2))
def test_text_spans_and_aspects_come_back(data, pieces):
    text = "".join(pieces)
    cuts = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=6)))
    spans = [Span(0, len(text)), *map(Span, cuts[::2], cuts[1::2])]
    wanted = {tags.Tag(span, data.draw(st.sampled_from(list(default_taxonomy().nodes)))) for span in spans}
    line = tags.write(text, spans[0], wanted)
    assert "\n" not in line
    assert tags.read(line) == (text, wanted)


@pytest.mark.parametrize("line", ["<Start: Food> good", "good <End>"])
def test_a_tag_without_its_partner_is_refused(line):
    with pytest.raises(ValueError, match="has no"):
        tags.read(line)
