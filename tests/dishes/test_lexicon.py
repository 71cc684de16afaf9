from ratings.dishes.lexicon import LONGEST_TERM, load_lexicon, stems, written_lexicon

lexicon = load_lexicon()


def test_other_names_share_a_usual_name():
    assert lexicon.get("Xiao Long Bao").usual == lexicon.get("soup dumplings").usual
    assert lexicon.get("chips").usual == lexicon.get("French fries").usual


def test_spaces_within_a_term_do_not_matter():
    assert lexicon.get("pot stickers") == lexicon.get("potsticker")


def test_the_longest_term_is_found():
    found = lexicon.find(stems("spicy chicken wings"))
    assert [(start, end, term.category.slug) for start, end, term in found if term.category] == [(1, 3, "wings")]


def test_every_term_is_short_enough_to_be_found():
    assert [term.usual for term in lexicon.terms.values() if len(term.usual) > LONGEST_TERM] == []


def test_every_wider_category_exists_and_is_no_narrower():
    for category in lexicon.categories.values():
        assert all(category.slug not in lexicon.categories[wider].within for wider in category.within)


def test_the_built_terms_are_in_step_with_the_tables():
    written = written_lexicon().terms
    assert [key for key, term in written.items() if lexicon.terms[key] != term] == []
    assert all(term.category for key, term in lexicon.terms.items() if key not in written)


def test_an_ordinary_word_is_not_taken_for_a_misspelt_food():
    assert lexicon.spell("burgler") == "burger"
    assert lexicon.spell("burgher") == "burgher"
