import subprocess
import sys

import pytest

from swiftish.paths import replacing

KILLED = """
import os, pathlib, sys
from swiftish.paths import replacing
setattr(os, sys.argv[2], lambda *_, **__: os._exit(9))
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half")
"""


@pytest.mark.parametrize("step", ["fsync", "chmod", "replace"])
def test_what_a_killed_writer_left_goes_with_the_next_write(tmp_path, step):
    (path := tmp_path / "notes [1].txt").write_bytes(b"old")
    (other := tmp_path / ".other.txt.0123abcd.partial").touch()
    subprocess.run([sys.executable, "-c", KILLED, path, step])
    assert (path.read_bytes(), len(list(tmp_path.iterdir()))) == (b"old", 3)
    with replacing(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), set(tmp_path.iterdir())) == (b"new", {path, other})


def test_a_living_writer_is_left_alone(tmp_path):
    with replacing(path := tmp_path / "notes.txt") as slow:
        slow.write(b"slow")
        with replacing(path) as quick:
            quick.write(b"quick")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"slow", [path])
