from pathlib import Path

import numpy as np
import pytest

from swiftish.predict.base import student


def test_it_runs_as_the_network_that_is_trained(monkeypatch):
    """network.npz was recorded from PyTorch by corpora/english/parity.py."""
    monkeypatch.setattr(student, "KEPT", 0)  # training knows of no floor
    recorded = dict(np.load(Path(__file__).with_name("network.npz")))
    windows, before, after = recorded["windows"], recorded["before"], recorded["after"]
    corrected = student.Student(recorded).corrected
    assert np.abs(after - before).max() > 0.1
    assert corrected(windows, before) == pytest.approx(after, rel=0.01)
    assert corrected(windows[0].tolist(), before[0]) == pytest.approx(after[0], rel=0.01)
