from hypothesis import given
from hypothesis import strategies as st

from ratings.learning.cues import Cues, forms, root


def test_a_cue_is_found_in_its_forms_and_never_inside_another_word():
    text = "🌶 Spicier than the hotel's, the HOTTEST ever, and dog-friendly with spices."
    found = [(cue, span.of(text)) for cue, span in Cues(["spicy", "hot", "dog friendly", "spice"]).find(text)]
    assert found == [(0, "Spicier"), (1, "HOTTEST"), (2, "dog-friendly"), (3, "spices")]


@given(st.text("abey(.*\\[|é%", min_size=1, max_size=8))
def test_any_cue_finds_itself_and_a_database_search_by_its_root_misses_no_form(cue):
    assert [span for _, span in Cues([cue]).find(f" {cue} ")] == [(1, len(cue) + 1)]
    assert all(root(cue) in form for form in forms(cue))
