import gzip
import io
import random
import subprocess
import sys
import tarfile
import zipfile

import pytest

from swiftish.archives import limits


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


@pytest.fixture
def takeout(mail):
    box = mail("mine", X_Gmail_Labels="Sent") + mail("theirs", "sam@example.org", X_Gmail_Labels="Inbox")
    return {
        "Takeout/archive_browser.html": b"<html>index</html>",
        "Takeout/Mail/All mail Including Spam and Trash.mbox": box.encode(),
        "Takeout/Drive/shared.txt": b"by anyone",
        "Takeout/Drive/photo.jpg": random.Random(0).randbytes(50_000),
    }


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_takeout(would_learn, takeout, pack):
    assert would_learn(pack(takeout)) == ["mine"]


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("lost", [4, 20_000])
def test_a_cut_download_is_refused(refusal, takeout, pack, lost):
    assert "cut short" in refusal(pack(takeout)[:-lost])


def test_text_packed_with_a_chat_is_an_attachment(would_learn):
    assert would_learn(
        zipped({"a.txt": "by anyone", "_chat.txt": "[25/03/2024, 21:05:07] Jo: hi\n"}), "--me", "Jo"
    ) == ["hi"]


def test_limits_on_expansion_and_nesting(refusal, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION", limits.MB)
    flood = b"a\n" * limits.MB
    assert "times its size" in refusal(zipped({"a.txt": flood}))
    assert "times its size" in refusal(gzip.compress(flood))
    nested = b"words"
    for _ in range(limits.CONTAINER_DEPTH + 1):
        nested = zipped({"inner": nested})
    assert "nested" in refusal(nested)


def test_limit_on_size(refusal, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_FILE", 100)
    assert "limit" in refusal("a few words\n" * 10)


def test_a_folder_gives_its_archives_and_prose(learn, save, mail, tmp_path):
    files = {"a.md": "a note", "b/Sent.mbox": mail("a mail"), "c.py": "import os", "d.jpg": b"\xff\xd8\0", ".e": "hid"}
    for name, content in files.items():
        save(f"stuff/{name}", content)
    (tmp_path / "stuff/loop").symlink_to(tmp_path / "stuff")
    result = learn("stuff", "stuff/a.md", "--dry-run")
    assert (result.failed, result.out) == (False, "a note\na mail\n")
    assert "Skipped 2 files" in result.err


def test_an_empty_folder_and_a_missing_file_are_errors(learn, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "empty holds no" in learn("empty").err
    assert learn("absent").err == "swiftish: absent does not exist"


def test_stdin_is_recognised_like_a_file(learn, monkeypatch, takeout):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(zipped(takeout))))
    assert learn("-", "--dry-run").out == "mine\n"


def test_git(would_learn, tmp_path):
    repository = tmp_path / "project"

    def git(*arguments):
        subprocess.run(["git", "-C", repository, "-c", "commit.gpgsign=false", *arguments], check=True)

    repository.mkdir()
    git("init", "-q")
    git("config", "user.name", "Jo")
    git("config", "user.email", "jo@example.org")
    assert would_learn(repository) == []
    git("commit", "-q", "--allow-empty", "-m", "Mend the net", "-m", "It tore.\n\n    code()\n\nSigned-off-by: Jo")
    git("commit", "-q", "--allow-empty", "-m", "Paint the hull", "--author", "Sam <sam@example.org>")
    git("commit", "-q", "--allow-empty", "-m", 'Revert "Paint the hull"')
    assert would_learn(repository) == ["Mend the net It tore."]
    assert would_learn(repository, "--me", "sam@example.org") == ["Paint the hull"]
    git("commit", "-q", "--allow-empty", "--cleanup=verbatim", "-m", "Tar the keel\r\n\r\nSigned-off-by: Jo\r\n")
    assert would_learn(repository)[-1] == "Tar the keel"


def test_every_export_in_a_container_is_learned_with_the_notes_beside_it(learn, save, would_learn):
    def export(text, id):
        header = '{"swiftish": "export", "version": 1, "messages": 1, "sources": {}, "bans": [], "days": {}}'
        return f'{header}\n{{"text": "{text}", "time": 1, "source": "0", "id": "{id}"}}\n'

    files = {"a.jsonl": export("one", 1), "note.txt": "three", "b.jsonl": export("two", 2)}
    assert would_learn(zipped(files)) == ["one", "two", "three"]
    assert learn(save("cut.zip", zipped(files | {"c.jsonl": export("four", 4)[:-5]}))).failed
    assert "Learned 3 messages" in learn(save("backup.zip", zipped(files))).out
