import json
import math
import subprocess
import sys

import pytest

import swiftish
from swiftish import Engine, Scorer

CUP = "Please make me a cup of "


def rows(result):
    return [line.split("\t") for line in result.out.splitlines()]


def test_coffee_wins_by_far(run):
    ranked = rows(run("score", *(CUP + word for word in ("butter", "bottle", "coffee", "dream", "please"))))
    assert ranked[0][2] == CUP + "coffee"
    assert float(ranked[0][0]) > float(ranked[1][0]) + 2


def test_an_unknown_word_is_rarer_than_known_ones_and_rarer_still_if_unpronounceable(run):
    sentences = [CUP + word for word in ("giraffe", "blorrin", "xqzvkqj")]
    assert [row[2] for row in rows(run("score", stdin="\r\n\r\n".join(reversed(sentences))))] == sentences


def test_a_built_model_scores_as_its_arpa_file_says(run, arpa, tmp_path):
    (tmp_path / "tea.arpa").write_text(arpa)
    run("ngram", "build", "tea.arpa", "-o", "tea")
    assert rows(run("score", "--model", "tea", "Hot tea")) == [["-0.4500", "1.41", "Hot tea"]]
    (record,) = json.loads(run("score", "--model", "tea", "--json", "tea milk").out)
    assert [word["log10"] for word in record["words"]] == pytest.approx([-0.5 - 0.6, -0.25 - 1.5, -0.8])
    assert rows(run("score", "--model", "tea", "--words", "milk"))[1] == ["", "6.64", "milk", "unknown"]


def test_the_users_words_count():
    sentences = ["feed the axolotl", "feed the zorbel", "feed the dog"]
    with Engine(saves=False) as engine:
        before = [Scorer(engine.predictor).score(sentence).log10 for sentence in sentences]
        engine.learn("please feed the axolotl", "did you feed the zorbel", "feed the zorbel")
        after = [Scorer(engine.predictor).score(sentence).log10 for sentence in sentences]
    assert before[2] > max(before[:2])
    assert after[0] > before[0] + 1
    assert after[2] < after[1] < 0


SENTENCES = [
    "Thanks, see you at 10:30. OK?",
    'a well-known "giraffe" dont blorrin',
    "no",
    "Thanks, see me " * 15,
    "feed the zorbel. feed the zorbel at noon",
    "the password is zorbel",
]
CHATTER = [f"see you at {word}. feed the {word} now" for word in ("noon", "home", "zorbel", "dinner", "quuxel")]


@pytest.mark.parametrize(
    "learned", [[], ["feed the zorbel", *SENTENCES[:2]], CHATTER * 1500], ids=["none", "few", "many"]
)
def test_a_batch_gets_what_the_keyboard_gives_word_by_word(engine, learned):
    engine.read(*learned)
    assert bool(engine.predictor.personal.segments) == (len(learned) > 100)
    scorer = Scorer(engine.predictor)
    for score in scorer.score_all(SENTENCES):
        state = engine.predictor.start(use_cache=False)
        for word in score.words[: len(swiftish.tokenize(score.sentence))]:
            assert word.log10 == pytest.approx(scorer.log_probability(state, [word.token]) / math.log(10), abs=0.01)
            state = state.advance(word.token)


def test_long_lines_make_short_batches(engine, monkeypatch):
    monkeypatch.setattr("swiftish.predict.scoring._BATCH", 100)
    lines = iter(["see you soon " * 5] * 5)
    scores = Scorer(engine.predictor).score_all(lines)
    next(scores)
    assert len(list(lines)) == 3


def test_a_score_does_not_confirm_a_guess_at_a_secret(engine):
    scorer = Scorer(engine.predictor)
    before = scorer.score("the password is walrus").words[-2:]
    engine.predictor.personal.learn(["the password is walrus"] * 3)  # as if it had slipped in unmasked
    assert [word.log10 for word in scorer.score("the password is walrus").words[-2:]] == pytest.approx(
        [word.log10 for word in before], abs=0.01
    )


def test_an_unknown_word_has_one_probability_in_pipe_and_in_score(swiftish):
    (record,) = json.loads(swiftish("score", "--json", "blorrin").stdout)
    _, log = swiftish("pipe", stdin="predict\t\tblorrin\n").stdout.split("\t")
    assert float(log) == pytest.approx(record["words"][0]["log10"] * math.log(10), abs=0.05)


def test_control_codes_are_shown_not_obeyed(run):
    assert rows(run("score", "a\x1b[2J\tb"))[0][2] == "a␛[2J b"


@pytest.mark.parametrize(
    ("lists", "best"),
    [
        ("-10\ta cup of tee\n-11\ta cup of tea\n\n-5\tsee ewe\n-90\tsee you\n", "a cup of tea\nsee ewe\n"),
        ("u1\t-10\tsee ewe\n\nu1\t-11\tsee you\nu2\t-1e1\thello\n", "u1\tsee you\nu2\thello\n"),
        ("see ewe -3000\r\nsee you -3010\r\n-9000\r\n", "see you\n"),
    ],
)
def test_rescoring_weighs_the_sound_against_the_words(run, lists, best):
    assert run("score", "--rescore", stdin=lists).out == best


def test_rescoring_without_weight_and_with_a_bad_line(run):
    assert run("score", "--rescore", "--weight", 0, stdin="-10\tsee ewe\n-11\tsee you\n").out == "see ewe\n"
    assert "line 2" in run("score", "--rescore", stdin="-10\tsee ewe\nsee you\n").failure


def test_the_api_is_whole_and_costs_nothing_to_import():
    assert [getattr(swiftish, name).__name__ for name in swiftish.__all__] == swiftish.__all__
    code = "import sys, swiftish; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
