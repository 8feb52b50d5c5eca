import json

import pytest


def rests(line):
    return line.split("\t")[::2]


def test_pipe_predicts_trains_and_clears(swiftish, home):
    requests = "train\task Quillamby\npredict\task Quil\nclear\npredict\task Quil\npredict\tqqqq\n"
    trained, cleared, none = swiftish("pipe", stdin=requests).stdout.splitlines()
    scores = [float(score) for score in trained.split("\t")[1::2]]
    assert rests(trained)[0] == "lamby"
    assert scores == sorted(scores, reverse=True)
    assert scores[0] < 0
    assert "lamby" not in rests(cleared)
    assert none == ""
    assert not home.exists()


def test_pipe_saves_only_when_asked_and_clear_leaves_the_profile(swiftish):
    swiftish("pipe", "--save", stdin="train\task Quillamby\r\nclear\n")
    assert rests(swiftish("pipe", stdin="clear\npredict\task Quil").stdout)[0] == "lamby"


def test_pipe_ranks_candidates(swiftish):
    reply = swiftish("pipe", stdin="predict\ta cup of \tzxqv\tbecause\tcoffee\n").stdout
    assert rests(reply) == ["coffee", "because", "zxqv"]


def test_a_mark_after_a_word_is_not_charged_for_that_word(swiftish):
    replies = swiftish("pipe", stdin="predict\tat the station\t,\npredict\tat the station \t,\n").stdout
    close, spaced = replies.splitlines()
    assert close == spaced


def test_pipe_goes_on_after_bad_lines(swiftish):
    result = swiftish("pipe", stdin=b"guess\tx\ntrain\npredict\t\xff\npredict\tthank \n")
    empty, good = result.stdout.decode().splitlines()
    assert (empty, rests(good)[0], result.returncode) == ("", "you", 0)
    assert len(result.stderr.splitlines()) == 3


def test_replay_answers_each_line_and_remembers_only_what_was_sent(swiftish, home):
    requests = [
        {"text": "thanks for ", "keys": list("everyth")},
        {"text": "ask Quillamby", "keys": ["enter"]},
        {"keys": list("Quil")},
    ]
    lines = swiftish("replay", stdin="".join(json.dumps(request) + "\n" for request in requests)).stdout
    first, sent, later = map(json.loads, lines.splitlines())
    assert (first["text"], first["cursor"], first["space"]) == ("thanks for everyth", 18, "everything")
    assert sent["text"] == ""
    assert "Quillamby" in later["suggestions"]
    assert not home.exists()


@pytest.mark.parametrize("bad", ["", "[]", '{"keys": ["warp"]}', '{"text": 1}', '{"text": "\\ud800"}', "[" * 9000])
def test_replay_goes_on_after_a_bad_line(swiftish, bad):
    result = swiftish("replay", stdin=bad + '\n{"keys": ["a"]}\n')
    error, good = map(json.loads, result.stdout.splitlines())
    assert error["error"] in result.stderr
    assert good["text"] == "a"
