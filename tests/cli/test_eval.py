import json

from swiftish.personal.tally import Tally
from swiftish.stats.evaluation import type_message


def test_a_pick_costs_one_key_and_gives_the_space():
    offers = {"": ["see", "you"], "to": ["tomorrow"]}
    tally = type_message("see you, tomorrow", lambda before, typed: offers.get(typed, []))
    assert tally == Tally(keys=1 + 1 + 2 + 3, characters=17, words=3, first=1, top3=2)


def test_eval_shows_what_learning_adds_and_leaves_the_profile_alone(swiftish, tmp_path, home):
    (tmp_path / "log.txt").write_text("".join(f"Quillamby fed the axolotl {n} gooseberries.\n" for n in range(150)))
    figures = json.loads(swiftish("eval", tmp_path / "log.txt", "--json").stdout)
    assert figures["words"] == 750
    assert figures["saved"] > figures["saved_without_learning"] + 0.2
    assert [point["learned"] for point in figures["curve"]] == [0, 228, 450, 678]
    assert "Words learned" in swiftish("eval", tmp_path / "log.txt", "--words", 50).stdout
    assert not home.exists()


def test_eval_names_a_missing_file(swiftish):
    result = swiftish("eval", "absent.txt")
    assert result.returncode == 1
    assert "absent.txt" in result.stderr
