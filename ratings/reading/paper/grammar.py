"""Double propagation's rules (Qiu et al.), put in terms of spaCy's dependencies, and opinion phrases (Eatery, 4.4)."""

from ratings.reading.paper.sentence import Sentence

MODIFIERS = ("amod", "compound", "nmod", "acl", "appos")
SUBJECTS = ("nsubj", "nsubjpass")
COMPLEMENTS = ("acomp", "attr", "dobj", "oprd")
# A word that hangs from a verb by these is part of what the verb says of its subject.
PREDICATES = (*COMPLEMENTS, "advmod", "npadvmod", "prep", "pobj", "xcomp", "prt")
QUALIFIERS = ("neg", "advmod", "npadvmod", "prt", "amod", "nummod", "preconj")


def targets(sentence: Sentence, opinion: int) -> list[int]:
    """The words that an opinion word speaks of, the nearest first."""
    word = sentence.words[opinion]
    head = sentence.words[word.head]
    if word.relation in MODIFIERS:
        # "a big fan", and through it the subject of "I am a big fan"
        return [word.head, *(_subjects(sentence, head.head) if head.relation in COMPLEMENTS else [])]
    if word.relation == "advmod" and head.relation in MODIFIERS:
        return targets(sentence, word.head)
    if word.relation == "conj" and not (word.is_verb or sentence.dependents(opinion, *SUBJECTS)):
        return []
    subjects = _subjects(sentence, opinion)
    objects = sentence.dependents(opinion, "dobj")
    if all(sentence.words[subject].tag == "PRP" for subject in subjects):
        # "we were happy with the service"
        prepositions = sentence.dependents(opinion, "prep", "agent")
        objects += (place for preposition in prepositions for place in sentence.dependents(preposition, "pobj"))
    return [*objects, *subjects]


def _subjects(sentence: Sentence, place: int) -> list[int]:
    word = sentence.words[place]
    own = sentence.dependents(place, *SUBJECTS)
    if word.relation in ("relcl", "acl"):
        return [*own, word.head]
    if own or word.relation not in (*PREDICATES, "conj", "advcl"):
        return own
    return _subjects(sentence, word.head)


def conjuncts(sentence: Sentence, place: int) -> list[int]:
    """The other words of "food and dessert" or "big, bright and peaceful", the first of them first."""
    first = place
    while sentence.words[first].relation == "conj":
        first = sentence.words[first].head
    joined = [first]
    for member in joined:
        joined += sentence.dependents(member, "conj")
    return [member for member in joined if member != place]


def opinion_phrase(sentence: Sentence, opinion: int) -> range:
    """An opinion word with the words that qualify it, and any negation of the clause that it is part of."""
    places = [opinion]
    for place in places:
        places += sentence.dependents(place, *QUALIFIERS)
    if sentence.words[opinion].is_verb:
        places += sentence.dependents(opinion, "aux", "acomp", "xcomp")
    place = opinion
    while True:
        negations = sentence.dependents(place, "neg", "det")
        places += (n for n in negations if sentence.words[n].relation == "neg" or sentence.texts[n] == "no")
        if sentence.words[place].relation not in (*PREDICATES, *MODIFIERS):
            break
        place = sentence.words[place].head
    # A phrase does not begin in the middle of "wasn't".
    first = min(places)
    if first and sentence.texts[first] in ("n't", "nt"):
        first -= 1
    return range(first, max(places) + 1)
