from tests.training.small_batches import SOUP, arrays_of


def test_labels_become_tags_and_links():
    batch = arrays_of(SOUP)
    assert batch["target_tags"][:9].tolist() == [0, 0, 3, 4, 0, 0, 0, 0, 0]
    assert batch["opinion_tags"][:9].tolist() == [0, 0, 0, 0, 0, 1, 2, 0, 0]
    assert batch["targets"].tolist() == [[0, 1], [2, 4]]
    assert batch["links"].tolist() == [False, True]
