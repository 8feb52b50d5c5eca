"""Learning from what the user takes back."""

from swiftish.engine import Engine
from swiftish.personal.tally import Tally


def test_a_correction_refused_once_is_not_made_again_in_that_message(typed):
    assert typed("my freind ⌫ and your freind ").draft.text == "my freind and your freind "
    assert typed("my freind ").draft.text == "my friend "


def test_one_refused_twice_is_not_made_after_a_restart_until_it_is_forgotten(engine, typed, home):
    for _ in range(2):
        typed("my freind ⌫").close()
    with Engine(home) as later:
        assert typed("my freind ", keyboard=later.keyboard()).draft.text == "my freind "
        later.forget("freind")
        assert later.times_refused("freind") == 0


def test_a_refused_secret_is_not_remembered(engine, typed):
    for _ in range(2):
        typed("my password is marmalaed<escape>⏎")
    engine.refresh()
    assert engine.times_refused("marmalaed") == 0


def test_a_completion_taken_back_to_type_on_is_not_refused_for_good(engine, typed):
    for _ in range(3):
        typed("for everyth ⌫ing⏎")
    assert typed("for everyth ").draft.text == "for everything "


def test_someone_who_keeps_taking_completions_back_gets_fewer(engine, typed):
    starts = ["we sh", "it is impo", "a diff", "my fri", "the prob", "for everyth", "some inte", "a beau"]
    before = sum(bool(typed(start).bar.space) for start in starts)
    engine.send("", Tally(completions=40, taken_back=30), ())
    assert sum(bool(typed(start).bar.space) for start in starts) < before
