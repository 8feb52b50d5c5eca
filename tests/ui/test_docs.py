"""The recipes, run as the page gives them, and the pages on keys and settings."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from swiftish import settings
from swiftish.ui.actions import COMMON, FILE, MESSAGES, OFFER, TYPING, Keymap, label

DOCS = Path(__file__).parents[2] / "docs"
READY, MESSAGE = "Quit", "it's $HOME; `ok`"


def block(holding, page="using.md"):
    blocks = re.findall(r"```(\w+\n.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    return next(text for text in blocks if holding in text).split("\n", 1)[1]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.mark.parametrize("recipe", ["core.editor", "VISUAL"])
def test_as_gits_editor(on_terminal, git, tmp_path, recipe):
    (tmp_path / "script").write_text(block(recipe) + "git commit")
    assert on_terminal("sh script").expect("Please enter").type("Add notes\x13\x11").wait() == 0
    assert git("log", "--format=%s") == "Add notes\n"


@pytest.mark.parametrize(("key", "log"), [("\r", "Add notes\n"), ("\x03", "")])
def test_a_one_line_commit(on_terminal, git, tmp_path, key, log):
    (tmp_path / "script").write_text(block("commit -m"))
    on_terminal("sh script").expect(READY).type("Add notes" + key).wait()
    assert git("log", "--format=%s") == log


@pytest.mark.parametrize(
    ("shell", "command"),
    [
        pytest.param("bash", "bash --rcfile .zshrc -i", marks=needs("bash")),
        pytest.param("zsh", "env ZDOTDIR=. zsh -d -i", marks=needs("zsh")),
    ],
)
def test_a_key_in_the_shell(on_terminal, tmp_path, shell, command):
    (tmp_path / ".zshrc").write_text(f"PS1='ready> ' HISTFILE=\n{block(shell + chr(10))}")
    terminal = on_terminal(command).expect("ready>").type("echo \x1bk").expect(READY)
    terminal.type(f"\x1b[200~{MESSAGE}\x1b[201~\r").expect("echo 'it").type(" >said; exit\r").wait()
    assert (tmp_path / "said").read_text() == MESSAGE + "\n"


@needs("tmux")
def test_a_tmux_popup_types_into_the_pane_below(on_terminal, tmp_path):
    (tmp_path / "conf").write_text(block("tmux\n"))
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        try:
            pane = "stty -icanon; echo ready Quillamby; head -c 11 >said"
            terminal = on_terminal(f"tmux -S {folder}/socket -f conf new -s chat '{pane}'")
            terminal.expect("ready").type("\x02k").expect(READY).type("\x1b")
            terminal.until(lambda: not "".join(terminal.screen.display[1:-1]).strip())
            terminal.type("\x02k").expect(READY).type("Quill").expect("Quill")
            terminal.until(lambda: "Quillamby" in terminal.text.replace("ready Quillamby", ""))
            terminal.type("\x17hello there\r").wait()
        finally:
            subprocess.run(["tmux", "-S", f"{folder}/socket", "kill-server"], capture_output=True)
    assert (tmp_path / "said").read_text() == "hello there"


def test_every_action_is_listed_with_its_keys():
    rows = (DOCS / "using.md").read_text("utf-8").splitlines()
    for action in *TYPING, *MESSAGES, *FILE, *OFFER, *COMMON:
        (row,) = (row for row in rows if row.startswith("|") and f"`{action.name}`" in row)
        assert all(label(key) in row for key in action.keys)


def test_every_setting_is_listed_and_the_example_is_valid(tmp_path):
    assert all(f"| `{name}` |" in (DOCS / "settings.md").read_text("utf-8") for name in vars(settings.Settings()))
    (tmp_path / settings.FILE).write_text(block("toml\n", "settings.md"), "utf-8")
    Keymap.check(settings.load(tmp_path).keys)


def test_the_settings_for_relying_on_the_bar_are_valid(tmp_path):
    (tmp_path / settings.FILE).write_text(block("slots = ", "settings.md"), "utf-8")
    Keymap.check(settings.load(tmp_path).keys)
