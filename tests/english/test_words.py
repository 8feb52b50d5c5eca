import pytest

from swiftish.text.tokens import END, MARKS, NUMBER, START, UNKNOWN, lower, terms


@pytest.mark.parametrize(
    "form", ["I", "I'm", "Wednesday", "London", "iPhone", "café", "colour", "color", "emoji", "repo", "lol", "will"]
)
def test_words_have_their_usual_form(base, form):
    vocabulary = base.table.vocabulary
    assert vocabulary.form(vocabulary.id(lower(form))) == form


@pytest.mark.parametrize("wrong", ["teh", "recieve", "definately", "alot", "thier", "dont", "im", "whats", "th", "som"])
def test_slips_and_fragments_are_not_words(base, wrong):
    assert base.table.vocabulary.id(wrong) is None


def test_every_term_is_one_that_the_tokenizer_yields(base):
    vocabulary = base.table.vocabulary
    known = [vocabulary.term(id) for id in range(len(vocabulary))]
    assert len(set(known)) == len(known)
    assert {term for term in known if terms(term) != [term]} == {START, END, UNKNOWN, NUMBER}
    assert set(MARKS) <= set(known)


def test_swearing_is_withheld_but_not_the_words_that_contain_it(base):
    withheld = {base.table.vocabulary.term(id) for id in base.table.withheld.tolist()}
    assert {"fuck", "fucking", "shit", "bitches"} <= withheld
    assert not {"class", "assess", "cocktail", "spices", "title", "grape", "analysis"} & withheld
