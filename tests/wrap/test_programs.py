"""Real programs, on different toolkits."""

import sys

import pytest

READLINE = "import readline; open('out', 'w').write(input('ready> '))"
PROMPT_TOOLKIT = "from prompt_toolkit import prompt; open('out', 'w').write(prompt('ready> '))"
GETPASS = "import getpass; open('out', 'w').write(getpass.getpass('ready? '))"
VIM = ("vim", "-u", "NONE", "-N", "-n", "--cmd", "set showcmd backspace=2", "out")


def corrects(window, typed, fixed):
    """Space, once the bar shows that it has something to do."""
    window.type(typed)
    window.until(lambda: fixed in window.bar)
    window.press(" ")
    window.until(lambda: fixed in window.text.replace("\n", ""))


def goes_on(window, text):
    """After a fix. Its space may not have shown yet, and must not be taken for the first letter's echo."""
    shown = window.text.count(text[0])
    window.press(text[0])
    window.until(lambda: window.text.count(text[0]) > shown)
    window.type(text[1:])


@pytest.mark.parametrize(
    ("command", "needs", "ready", "first", "last"),
    [
        pytest.param(("python", "-c", READLINE), "", "ready", "", "\r", id="readline"),
        pytest.param(("lagging.py", "python", "-c", PROMPT_TOOLKIT), "", "ready", "", "\r", id="prompt_toolkit, late"),
        pytest.param(("textual_input.py",), "", "ready", "", "\r", id="Textual"),
        pytest.param(("boxed.py",), "", "ready", "", "\r", id="a drawn cursor"),
        pytest.param(("nano", "out"), "nano", "Exit", "", "\r\x0f\r\x18", id="nano"),
        pytest.param(VIM, "vim", "out", "i", "\x1b", id="vim"),
    ],
)
def test_typos_are_fixed_on_a_line_that_wraps(window, stored, command, needs, ready, first, last):
    window = window("wrap", "--", *command, needs=needs, columns=100 if needs == "nano" else 40)
    window.is_ready(ready)
    window.type(first + "the 数据 went to my ")
    corrects(window, "freind", "friend")
    goes_on(window, "and he ")
    corrects(window, "recieved", "received")
    goes_on(window, "it")
    for key in last:
        window.type_unseen(key)
    if needs == "vim":
        window.until(lambda: "INSERT" not in window.text)
        window.type(":wq")
        window.press("\r")
    assert window.ends() == "the 数据 went to my friend and he received it"
    assert b"my friend and he received it" in stored()


def test_a_chat_clients_messages_are_fixed_and_its_commands_are_not(window, stored):
    window = window("wrap", "--", "irssi", "--noconnect", needs="irssi")
    window.is_ready("[(status)]")
    corrects(window, "my freind", "friend")
    window.press("\r")
    window.until(lambda: window.rows[-2].strip() == "[(status)]")
    window.type("/echo my freind walrus")
    assert window.rows[-2].endswith("/echo my freind walrus")
    assert "F2" not in window.bar
    window.press("\r/quit\r")
    window.ends()
    assert b"my friend" in stored()
    assert b"walrus" not in stored()


def test_vims_normal_mode_is_left_alone(window, tmp_path):
    (tmp_path / "out").write_text("allll hello exx tra\n")
    window = window("wrap", "--", *VIM, needs="vim")
    window.is_ready("hello")
    window.type("llll  wlx ")  # each of these letters also stands before the cursor
    assert "F2" not in window.bar
    window.press(":wq\r")
    assert window.ends() == "allll hello ex tra"


def test_a_pager_pages(window, tmp_path):
    (tmp_path / "long").write_text("".join(f"line {number}\n" for number in range(100)))
    window = window("wrap", "--", "less", "long", needs="less")
    window.is_ready("line 9")
    window.type("j ")
    window.sees("line 20")
    assert window.rows[0] == "line 11"


def test_a_password_is_neither_shown_nor_changed_nor_kept(window, stored):
    window = window("wrap", "--", "python", "-c", GETPASS)
    window.is_ready("ready?")
    window.type_unseen("my freind walrus \r")
    assert window.ends() == "my freind walrus"
    assert b"walrus" not in window.output + stored()


def test_in_a_shell_it_is_off_until_f4(window, stored):
    window = window("wrap", "--", "bash", "--norc")
    window.until(lambda: "bash" in window.text and "F4 on" in window.bar)
    window.type("echo my freind ")
    window.press("\x1bOS")
    window.until(lambda: "F4 off" in window.bar and "loading" not in window.bar)
    corrects(window, "has recieved", "received")
    window.press("\x1bOS")
    window.until(lambda: "F4 on" in window.bar)
    window.press(">out; exit\r")
    assert window.ends() == "my freind has received"
    assert b"freind" not in stored()


@pytest.mark.parametrize("shell", ["PS1=go bash --norc", f"{sys.executable} -q"], ids=["bash", "python"])
def test_it_is_off_in_a_shell_that_the_program_starts(window, shell):
    window = window("wrap", "--", "python", "-c", f"import os; input('ready'); os.system('{shell}; true')")
    window.is_ready("ready")
    assert "F4 off" in window.bar
    window.press("\r")
    window.until(lambda: "F4 on" in window.bar)


def test_a_shell_that_only_works_for_the_program_leaves_it_on(window):
    assistant = "import subprocess; shell = subprocess.Popen('sh', stdin=subprocess.PIPE); input('ready> ')"
    window = window("wrap", "--", "python", "-c", assistant)
    window.is_ready("ready")
    corrects(window, "my freind", "friend")
