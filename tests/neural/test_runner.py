import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from swiftish.neural import catalogue
from swiftish.neural.convert import BLOCK, quantize
from swiftish.neural.request import BEGIN, Stale
from swiftish.neural.runner import CHUNK, Runner
from swiftish.neural.runtime import open_session

TEXT = (
    "Dear Ana, the boiler man came on Tuesday and could not find anything wrong with it. He says that we should "
    "bleed the radiators, so I will do that this weekend. Let me know if you want me to look at yours as well."
)


@pytest.fixture(scope="module")
def runner(converted):
    return Runner(open_session(converted / "neural" / catalogue.DEFAULT.name), 128)


@pytest.fixture(scope="module")
def tokens(tokenizer):
    return [BEGIN, *tokenizer.encode(TEXT)]


@pytest.fixture(scope="module")
def expected(reference, tokens):
    return reference.logits(tokens)


def divergence(expected, got):
    """Kullback-Leibler, in nats. Eight-bit rounding gives about 0.005, and a wrong position or mask far more."""
    p, q = (logits - np.logaddexp.reduce(logits.astype(float)) for logits in (expected, got))
    return np.exp(p) @ (p - q)


def test_logits_match_a_plain_forward_pass(runner, tokens, expected):
    expected = expected[1:]  # no prompt ends at BEGIN, whose huge activations round badly
    got = np.array(list(runner.read_each(tokens, 1)))
    assert np.array_equal(got[20], runner.read(tokens[:22]))
    assert np.mean(list(map(divergence, expected, got, strict=True))) < 0.015
    assert np.mean(got.argmax(axis=1) == expected.argmax(axis=1)) > 0.9
    assert np.mean(list(map(divergence, expected[1:], got, strict=False))) > 1  # the measure can tell


@settings(max_examples=12)
@given(st.integers(0, 40), st.lists(st.integers(17, 40_000), max_size=5), st.integers(5, 45))
def test_what_was_read_before_makes_no_difference(runner, tokens, shared, edit, length):
    runner.read([99])
    afresh = runner.read(tokens[:length])
    runner.read([*tokens[:shared], *edit, 100])
    assert np.array_equal(runner.read(tokens[:length]), afresh)


def test_branches_do_not_see_each_other_or_stay_in_the_cache(runner, tokens, expected):
    for length in 12, 30:
        rows = runner.branch(tokens[:length], [5000, 6000, 7000, tokens[length]])
        assert divergence(expected[length], rows[-1]) < 0.05
        assert divergence(expected[length + 1], runner.read(tokens[: length + 2])) < 0.05


def test_only_new_tokens_are_run(runner, tokens, monkeypatch):
    runner.read(tokens[:-2])
    runs, run = [], runner._run
    monkeypatch.setattr(runner, "_run", lambda new, *rest: runs.append(new) or run(new, *rest))
    runner.read(tokens)
    runner.read([*tokens[:20], 99])
    assert runs == [tokens[-2:], [99]]


def test_stale_work_stops_and_leaves_a_sound_cache(runner, tokens, expected):
    assert len(tokens) > CHUNK
    runner.read([99])
    with pytest.raises(Stale):
        runner.read(tokens, iter([False, True]).__next__)
    assert divergence(expected[-1], runner.read(tokens)) < 0.05


@given(arrays(np.float32, (2, 2 * BLOCK), elements=st.floats(-50, 50, width=32)))
def test_quantizing_is_off_by_half_a_step_at_most(matrix):
    levels, scales = quantize(matrix)
    restored = (levels - 128.0) * scales[..., None]
    assert (abs(restored - matrix.reshape(levels.shape)) <= 0.501 * scales[..., None]).all()
