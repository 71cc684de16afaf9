from ratings.training.examples import Example
from ratings.training.noise import DELETED
from tests.training.small_batches import SOUP, arrays_of, letters


def test_labels_become_tags_and_links():
    batch = arrays_of(SOUP)
    assert batch["target_tags"][:9].tolist() == [0, 0, 3, 4, 0, 0, 0, 0, 0]
    assert batch["opinion_tags"][:9].tolist() == [0, 0, 0, 0, 0, 1, 2, 0, 0]
    assert batch["targets"].tolist() == [[0, 1], [2, 4]]
    assert batch["links"].tolist() == [False, True]


def test_each_token_is_lined_up_with_the_teachers_pieces_of_it(tmp_path):
    batch = arrays_of(Example("Hot tea"), Example("Ale"), teacher=letters(tmp_path))
    assert batch["passages"].tolist() == [[0, 4], [9, 12]]
    assert batch["first_pieces"][[0, 1, 2, 3, 9, 10, 11]].tolist() == [0, 1, 5, 8, 9, 10, 13]
    assert batch["last_pieces"][[0, 1, 2, 3, 9, 10, 11]].tolist() == [0, 3, 7, 8, 9, 12, 13]


def test_the_teacher_sees_neither_a_deleted_letter_nor_a_closing_token_in_the_text(tmp_path):
    teacher = letters(tmp_path)
    noisy, clean = (arrays_of(Example(text), teacher=teacher) for text in (f"So{DELETED}p </s>", "Sop </s>"))
    assert noisy["teacher_ids"].tolist() == clean["teacher_ids"].tolist()
    assert noisy["teacher_ids"].tolist().count(1) == 1
