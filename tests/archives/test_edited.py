import errno
import os

import pytest

from swiftish.archives.edited import EditedFile
from swiftish.errors import SwiftishError


def test_a_first_save_that_fails_leaves_no_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (folder := tmp_path / "letters").mkdir()
    file = EditedFile(folder / "new.txt")
    with monkeypatch.context() as patch, pytest.raises(SwiftishError, match="No space"):
        patch.setattr(os, "fsync", full)
        file.save("Dear Kim")
    assert list(folder.iterdir()) == []
    assert not file.has_changed()
    file.save("Dear Kim")
    assert file.path.read_text() == "Dear Kim\n"
