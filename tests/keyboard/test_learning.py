import pytest

from swiftish.engine import Engine
from swiftish.keyboard.draft import Origin
from swiftish.keyboard.keyboard import Field
from swiftish.text.tokens import GAP


def stored(engine):
    engine.refresh()
    return [text.replace(GAP, "_") for text in engine.predictor.personal.recent_messages]


@pytest.mark.parametrize("word", ["Quillamby", "McQuillamby", "Ярославна", "Þórgunnur", "שלומציון"])
def test_a_new_word_is_known_by_the_next_word_and_the_next_day(engine, typed, home, word):
    assert word in typed(f"ask {word} if {word[:4].lower()}").bar.labels
    typed(f"ask {word} again⏎")
    with Engine(home) as tomorrow:
        assert word in tomorrow.suggest(f"and {word[:4].lower()}")


def test_a_message_made_by_space_alone_is_not_learned(engine, typed):
    typed("      ⏎")
    assert stored(engine) == []
    accepted = typed("we    ").draft.text
    typed("we    ⏎")
    assert stored(engine) == [accepted.strip()]


@pytest.mark.parametrize("keys", ["   !", "   ,   ", "   .<right>", " <ctrl+right><ctrl+right>?"])
def test_nor_does_a_mark_make_it_the_user_s(engine, typed, keys):
    assert typed(keys).send()
    assert stored(engine) == []


def test_a_correction_taken_back_is_not_learned(engine, typed):
    typed("for everyth ⌫ ⏎")
    assert stored(engine) == ["for everyth"]


def test_pasted_text_is_a_gap_that_no_phrase_crosses(engine, typed):
    for _ in range(4):
        keyboard = typed("marmalade ")
        keyboard.paste("their words")
        typed(" submarine⏎", keyboard=keyboard)
    assert set(stored(engine)) == {"marmalade _ submarine"}
    assert engine.predictor.predict("marmalade ").counts_by_order == []


def test_a_paste_deleted_and_brought_back_is_still_not_learned(engine, typed):
    keyboard = typed("look ")
    keyboard.paste("their words")
    keyboard.follow("look ", 5)
    keyboard.follow("look their words", 16)
    assert keyboard.draft.learnable_text() == f"look {GAP}"


def test_a_secret_typed_after_a_file_s_own_prompt_is_masked(engine, typed):
    keyboard = engine.keyboard()
    keyboard.load("Password: ", Origin.FOREIGN)
    assert typed("ottersong.<ctrl+space>It is so", keyboard=keyboard).draft.learnable_text() == f"{GAP}. It is so"


def test_private_mode_writes_and_learns_nothing(home, typed):
    with Engine(home, private=True) as engine:
        typed("ask Quillamby⏎", keyboard=engine.keyboard())
        engine.configure(space="plain")
        assert "Quillamby" not in engine.suggest("ask Quil")
    assert not home.exists()


def test_the_user_s_capitals_win_but_one_shout_does_not(engine):
    engine.learn("I LOVE MARMALADE", "we use Slack here", "ask on Slack")
    assert "marmalade" in engine.suggest("some marmal")
    assert "Slack" in engine.suggest("is sla")


def test_swearing_is_offered_only_to_those_who_swear(engine):
    assert "bullshit" not in engine.suggest("that is bullshi")
    engine.learn("what bullshit")
    assert "bullshit" in engine.suggest("that is bullshi")


def test_a_mashed_message_undone_and_redone_is_still_not_learned(typed):
    keyboard = typed("     ")
    mashed = keyboard.draft.text
    keyboard.follow("", 0)
    keyboard.follow(mashed, len(mashed))
    assert keyboard.draft.learnable_text() == ""


def test_words_that_were_deleted_are_no_hits(engine, typed):
    keyboard = typed("      ")
    keyboard.follow("", 0)
    typed("Zebras juggle⏎", keyboard=keyboard)
    assert engine.tally.top3 == 0


def test_the_answer_to_a_question_about_a_secret_on_the_screen_is_not_learned(engine, typed):
    typed("ottersong, I think⏎", keyboard=engine.keyboard(Field.below("<jo> hello\n<jo> what is the wifi password?")))
    assert not any("ottersong" in text for text in stored(engine))


def test_a_concealed_draft_may_be_kept_again_once_it_is_gone(typed):
    keyboard = typed("ab")
    keyboard.conceal()
    assert not typed("c", keyboard=keyboard).may_keep
    assert typed("⌫⌫⌫new", keyboard=keyboard).may_keep
