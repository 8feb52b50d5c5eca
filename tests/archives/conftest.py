import sys
from types import SimpleNamespace

import pytest

from swiftish.cli import main


@pytest.fixture
def learn(monkeypatch, capsys, tmp_path):
    """Run `swiftish learn` in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["swiftish", "learn", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return SimpleNamespace(failed=bool(code), out=out, err=err + (code if isinstance(code, str) else ""))

    return run


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def would_learn(learn, save):
    """The messages that a dry run prints, for a path or for a file with this content."""

    def run(archive, *options):
        path = save("archive", archive) if isinstance(archive, str | bytes) else archive
        result = learn(path, "--dry-run", *options)
        assert not result.failed, result.err
        return result.out.splitlines()

    return run


@pytest.fixture
def refusal(learn, save):
    """The one line that a file with this content is refused with."""

    def run(content, *options):
        result = learn(save("archive", content), "--dry-run", *options)
        assert result.failed
        assert result.out == ""
        assert "\n" not in result.err
        assert "archive" in result.err
        return result.err

    return run


@pytest.fixture
def mail():
    """One message of an mbox."""

    def build(body, sender="Jo Vale <jo@example.org>", **headers):
        fields = {"From": sender, "Subject": "plans", "Date": "Tue, 05 Mar 2024 10:00:00 +0000"}
        fields |= {name.replace("_", "-"): value for name, value in headers.items()}
        head = "".join(f"{name}: {value}\n" for name, value in fields.items())
        return f"From 1@xxx Tue Mar 05 10:00:00 +0000 2024\n{head}\n{body}\n\n"

    return build
