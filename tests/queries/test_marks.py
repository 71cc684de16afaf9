import html
import re

from hypothesis import given
from hypothesis import strategies as st

from ratings.queries.marks import Mark
from ratings.queries.quotes import excerpt
from ratings.templatetags.eatery import marked

TEXTS = st.text("ab <>&\"'.\n🍜é", max_size=60)
PLACES = st.integers(0, 70)
MARKS = st.lists(
    st.builds(Mark, PLACES, PLACES, st.sampled_from(["good", "bad", "target", "found"]), TEXTS), max_size=6
)


def test_offsets_count_characters_after_an_emoji():
    assert marked("🍜🍜 so good", [Mark(6, 10, "good")]) == '🍜🍜 so <mark class="good">good</mark>'


def test_the_narrower_of_two_overlapping_opinions_shows():
    marks = [Mark(0, 18, "good"), Mark(6, 11, "bad"), Mark(12, 18, "target")]
    assert marked("great salty ramen!", marks) == (
        '<mark class="good">great </mark><mark class="bad">salty</mark>'
        '<mark class="good"> </mark><mark class="good"><b>ramen!</b></mark>'
    )


@given(TEXTS, MARKS)
def test_marking_loses_no_text_and_lets_no_markup_through(text, marks):
    bare = re.sub(r'</?b>|</mark>|<mark class="\w+"( title="[^"<>]*")?>', "", marked(text, marks))
    assert not set(bare) & set('<>"')
    assert html.unescape(bare) == text


@given(TEXTS, st.lists(st.tuples(PLACES, PLACES), max_size=4), st.integers(1, 60))
def test_an_excerpts_marks_stay_on_their_own_characters(text, ends, longest):
    spans = [(start, end) for start, end in map(sorted, ends) if end <= len(text)]
    marks = [Mark(at, at + 1, "good", character) for at, character in enumerate(text)]
    shown, moved = excerpt(text, spans, marks, longest)
    assert all(shown[mark.start : mark.end] == mark.note for mark in moved)
    assert len({mark.start for mark in moved}) == len(moved)
