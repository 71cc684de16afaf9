import contextlib
import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.pipeline.taxonomy import edits, files
from ratings.pipeline.taxonomy.shapes import Refused
from tests.damage import ODD

ROWS = [
    ["restaurant", "", "All", "", "", "food:food-safety=1"],
    ["food", "restaurant", "Food", "What is eaten", "", ""],
    ["food-safety", "restaurant", "Safety", "", "", ""],
    ["taste", "", "", "", "food", ""],
]
CELLS = sorted({*ODD, *(cell for row in ROWS for cell in row), '"', "\n", "=1", "food:food=1", "x" * 400} - {"\ud800"})


def test_a_file_with_any_cells_is_refused_or_gives_a_tree_that_exports_and_reads_back(db):
    def read(rows):
        text = "\n".join(map(",".join, [files.COLUMNS, *rows]))
        return edits.propose(lambda shape: files.read(shape, text), now).shape

    now = edits.current()
    assert len(read(ROWS).tree.nodes) == 3

    @given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5), st.sampled_from(CELLS)), min_size=1, max_size=2))
    def refused_or_sound(changes):
        rows, shape = [list(row) for row in ROWS], None
        for row, column, cell in changes:
            rows[row][column] = cell
        with contextlib.suppress(Refused):
            shape = read(rows)
        if shape:
            files.write(shape, written := io.StringIO())
            assert "\0" not in written.getvalue()
            assert files.read(shape, written.getvalue()).shape == shape

    refused_or_sound()


@pytest.mark.parametrize("separator", ",;\t")
def test_a_spreadsheets_own_separator_and_capitals_give_the_same_tree(db, separator):
    now = edits.current()
    csv.writer(saved := io.StringIO(), delimiter=separator).writerows([map(str.title, files.COLUMNS), *ROWS])
    plain = "\n".join(map(",".join, [files.COLUMNS, *ROWS]))
    assert files.read(now, saved.getvalue()).shape == files.read(now, plain).shape


def test_a_quotation_mark_left_open_does_not_retire_the_aspects_after_it(db):
    with pytest.raises(Refused, match=r"Row 2 .* quotation mark"):
        files.read(edits.current(), 'slug,parent,name,description\nrestaurant,,All,"Everything\nfood,restaurant,Food\n')
