import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.engine import Engine
from swiftish.spelling.decision import Policy

IN_FLOW, ONLY_CORRECTS = Policy(in_flow=True), Policy(completes=False)


def test_a_doubtful_completion_waits_for_a_pause(space):
    assert [space("we need more inf"), space("we need more inf", policy=IN_FLOW)] == ["information", "inf"]


@pytest.mark.parametrize(("text", "meant"), [("happy birthd", "birthday"), ("as quickly as poss", "possible")])
def test_a_sure_completion_does_not(space, text, meant):
    assert space(text, policy=IN_FLOW) == meant


def test_in_flow_a_slip_beats_a_completion(choose):
    words, replace = choose("it is out of my controll", policy=IN_FLOW)
    assert replace and words[0] == "control"


def test_space_that_only_corrects_still_offers_completions(choose, space):
    words, replace = choose("happy birthd", policy=ONLY_CORRECTS)
    assert words[0] == "birthday" and not replace
    assert space("happy brithday", policy=ONLY_CORRECTS) == "birthday"


def test_caution_holds_completions_back_but_not_fixes(space):
    wary = Policy(caution=1e4)
    assert [space("we need more inf", policy=wary), space("we need mroe", policy=wary)] == ["inf", "more"]


def test_the_policy_only_moves_spaces_word_and_pipe_ranks_as_the_bar_does():
    with Engine(saves=False) as engine:

        @given(st.text("aeinorstT", min_size=1, max_size=5))
        def check(typed):
            prediction = engine.predictor.predict("we have ")
            completions = [one.word for one in engine.speller.completions(typed, prediction, 5)]
            for policy in Policy(), IN_FLOW, ONLY_CORRECTS:
                found, replace = engine.speller.choose(typed, prediction, policy, limit=5)
                offered = [one.word for one in found[replace:] if one.completes and one.word in completions]
                assert offered == sorted(offered, key=completions.index)
                assert not (replace and policy == ONLY_CORRECTS and len(found[0].word) > len(typed) + 3)

        check()
