import importlib.util
import math
import random

import pytest

from fitting import constants, search
from fitting.split import Split


def test_descent_finds_a_minimum_within_the_limits():
    def loss(values):
        return 1 + math.log(values["A"] / 7) ** 2 + (values["B"] + 0.2) ** 2 + (values["N"] - 9) ** 2 - values["S"] / 9

    start = {"A": 1.0, "B": -1.0, "N": 4, "S": 0.5, "IDLE": 3.0}
    *_, (values, _) = search.descend(loss, start, {"S": (0, 1)}, 5, random.Random(0))
    assert values == pytest.approx({"A": 7, "B": -0.2, "N": 9, "S": 1, "IDLE": 3}, rel=0.05)


def test_writing_back_changes_only_the_numbers(tmp_path):
    (path := tmp_path / "area.py").write_text("A = 1e-4  # A = 2\nAB = -3\nC = 1_000  # kept\n")
    spec = importlib.util.spec_from_file_location("area", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    assert constants.read(module) == {"A": 1e-4, "AB": -3, "C": 1000}
    constants.write(module, {"A": 0.5, "AB": -4})
    assert path.read_text() == "A = 0.5  # A = 2\nAB = -4\nC = 1_000  # kept\n"


def test_the_split_keeps_back_the_lines_that_are_reported_on(tmp_path):
    for kind, text in ("general", "early words\n" * 5000 + "late words\n" * 3), ("typos", "\ta\tb\n\tc\td\n\te\tf\n"):
        (tmp_path / kind).mkdir()
        (tmp_path / kind / "one.txt").write_text(text)
    assert Split(tmp_path).texts("general", 4)[0].lines == ["late words"] * 2
    assert [typo.typed for typo in Split(tmp_path).typos()["one"]] == ["a", "e"]
