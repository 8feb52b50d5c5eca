import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.engine import Engine
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.speller import Speller


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("open the windoe", "window"),
        ("I have a qeustion", "question"),
        ("thanks for the infomation", "information"),
        ("in the morrning", "morning"),
        ("it is neccessary", "necessary"),
        ("a seperate", "separate"),
        ("take a fotograph", "photograph"),
        ("I couldnt", "couldn't"),
        ("I cant", "can't"),
        ("we went tothe", "to the"),
        ("thanks alot", "a lot"),
        ("happy nirthday", "birthday"),
        ("that is unfrotun", "unfortunate"),
        ("WHere", "Where"),
        ("at Wendesday's", "Wednesday's"),
        ("I AM SO SORYR", "SORRY"),
        ("see you on thursd", "Thursday"),
        ("and i", "I"),
        ("and then Id", "I'd"),
        ("she buyed", "bought"),
        ("ISNT", "ISN'T"),
        ("it isn;t", "isn't"),
        ("PLaese", "Please"),
        ("we needvto", "need to"),
        ("a request with idempotancy", "idempotency"),
        ("and i’ve", "I’ve"),
        ("we flew to london", "London"),
        ("she speaks arabic", "Arabic"),
        ("see Brian on Thrusday", "Thursday"),
    ],
)
def test_slips_are_fixed_and_beginnings_completed(space, text, meant):
    assert space(text) == meant


@pytest.mark.parametrize(
    "text",
    [
        *["in the for", "a can", "we were", "the wed", "a pale wan", "the bill", "fine china"],
        *["solve for x", "c u", "how r", "plan b"],
        *["ask Oksana", "ask Tunde", "the NRK", "two IDs", "call getName"],
        *["sooo", "yesss", "heyy", "just thinkin", "ngl", "smh"],
        *["the args", "in tmp", "run npm", "a textarea", "unmute", "the dogs'"],
        *[
            "ich habe das nicht gewusst",
            "je ne sais pas si",
            "no tengo mucho tiempo",
            "καλημέρα",
            "שלי של",
            "дома и домам",
        ],
        *[
            "then pnpm i",
            "loop for i",
            "the process Id",
            "a QString",
            "the getflags",
            "it is en",
            "chicken a la",
            "the callback's",
        ],
        *["ask Susan Arounde", "install clojure", "run emacs", "it was gatewayed", "we walkedcoz"],
        *["a sha1", "the w9rld", "ask López"],
        *["oh fuck", "you wanker"],
    ],
)
def test_right_words_stay(space, text):
    assert space(text) == text.split()[-1]


def test_context_chooses_the_fix(space):
    assert [space("a glass of wime"), space("once upon a wime")] == ["wine", "time"]


def test_a_finished_word_is_fixed_but_not_completed(space):
    assert [space("my neighb", finished=True), space("my brohter", finished=True)] == ["neighb", "brother"]


def test_a_kept_word_has_three_alternatives(choose):
    words, replace = choose("I think the")
    assert not replace and len(words) == 3 and "the" not in words


def test_a_stray_digit_is_only_offered(choose):
    assert choose("my fr8end") == (["friend"], False)


def test_any_noun_or_name_has_a_possessive(choose):
    assert [choose(text).words[0] for text in ["the trombone'", "ask Quillon’"]] == ["trombone's", "Quillon’s"]
    assert "trombone's" in choose("the trombone").words and "quickly's" not in choose("so quickly").words
    assert "know's" not in choose("let me know").words


def test_words_beyond_the_base_model_are_offered_until_forgotten(engine, choose):
    assert "idempotency" in choose("it needs idempo").words
    engine.forget("idempotency")
    assert "idempotency" not in choose("it needs idempo").words + choose("it needs idempotancy").words


def test_a_string_that_the_text_or_the_screen_holds_is_meant(engine, space):
    assert [space("the freind"), space("call `freind` on the freind")] == ["friend", "freind"]
    prediction = engine.predictor.start("the ", surroundings="def freind():").distribution()
    assert not engine.speller.choose("freind", prediction).replace


def test_a_slip_never_becomes_swearing(choose):
    assert "fuck" not in choose("what the fukc").words


def test_own_words_are_targets(engine, space):
    engine.learn("we sailed to Quillonby", "Quillonby is lovely")
    assert space("back to Quilonby") == "Quillonby"


def test_other_forms_of_own_words_stay(engine, space):
    engine.learn("the frobnet and the quibbets", "one frobnet, two quibbets")
    assert [space("the frobnets"), space("the frobnet's"), space("the quibbet")] == ["frobnets", "frobnet's", "quibbet"]


def test_a_word_used_twice_stays(engine, space):
    engine.learn("my frend is here")
    assert space("a good frend") == "friend"
    engine.learn("your frend left")
    assert space("a good frend") == "frend"


def test_the_users_own_capitals_win(engine, space):
    engine.learn("so i left london", "and i miss london")
    assert [space("then i"), space("back in london")] == ["i", "london"]


def test_a_rare_slip_in_a_large_archive_is_still_one(engine, choose):
    engine.learn(
        "stay becuase of it", "go becuase of it", *(f"we left because of rain on day {n}" for n in range(5000))
    )
    assert choose("we left becuase")[0][0] == "because" and choose("we left becuase").replace
    assert "becuase" not in choose("stay bec").words


def test_typos_are_told_from_new_words(engine):
    engine.learn(*(f"{day} at Quillonby" for day in ["Monday", "Friday", "Sunday"]), "at Quillnoby")
    typos = ["peopel", "definatly", "inthe", "doesnt", "quillnoby"]
    assert [
        term
        for term in [*typos, "quillonby", "rooibos", "kubectl"]
        if engine.typo_filter.is_typo(term, 1, engine.predictor.personal)
    ] == typos


def test_any_string_gets_well_formed_choices():
    with Engine(saves=False) as engine:

        @given(st.text("aehtsnTHé'’ßİя\u0301", max_size=9) | st.text(max_size=40), st.booleans())
        def check(typed, finished):
            found, replace = engine.speller.choose(typed, engine.predictor.predict("so "), finished=finished)
            words = [candidate.word for candidate in found]
            assert typed not in words and len(set(words)) == len(words) <= 3
            assert words or not replace
            assert engine.typo_filter.is_typo(typed.lower(), 1, engine.predictor.personal) in (True, False)

        check()


def test_english_rules_need_english(engine):
    engine.predictor.base.table.metadata["languages"] = ["it"]
    speller, prediction = (
        Speller(engine.predictor, Knowledge(engine.predictor.base.table)),
        engine.predictor.predict("and "),
    )
    assert [speller.choose(typed, prediction).replace for typed in ["i", "london", "becuase"]] == [False, False, True]
