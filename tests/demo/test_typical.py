import os

import pytest


def test_it_is_the_users_own(swiftish, engine):
    engine.learn(*(f"Feed the ferrets before noon. Ask {name}." for name in ["Ann", "Bob", "Cy", "Di", "Ed"] * 2))
    assert swiftish("typical").stdout == "Feed the ferrets before noon.\n"


def test_several_different_sentences_open_with_the_phrase(swiftish):
    lines = swiftish("typical", "--persona", "Gran", "-n", 4, "Gerald", "has").stdout.splitlines()
    assert len(set(lines)) == 4
    assert all(line.startswith("Gerald has ") and line[-1] in ".!?" for line in lines)


def test_a_seed_repeats_its_sentences(swiftish):
    one, same, other = (swiftish("typical", "--random", "--seed", seed, "-n", 3).stdout for seed in (0, 0, 1))
    assert one == same != other


def test_an_unknown_persona_gets_the_list(swiftish):
    result = swiftish("typical", "--persona", "../alice")
    assert result.returncode == 1
    assert "film, gran, manager, alice" in result.stderr


def test_control_codes_are_shown_and_not_sent(swiftish):
    assert swiftish("typical", "\x1b[2J hello").stdout.startswith("␛[2J hello")


@pytest.mark.parametrize("arguments", [[], ["--persona", "film"]])
def test_it_imports_no_interface_and_leaves_nothing(swiftish, arguments, home, scratch):
    result = swiftish("typical", *arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"textual", "rich"}
    assert not home.exists()
    assert not list(scratch.iterdir())
