"""The program behaves as it does without us."""

import os
import shlex
import signal
import subprocess
import sys
import termios

import pytest

SIZES = """
import os, signal
def tell(*_): os.write(1, b'size %d %d\\n' % tuple(os.get_terminal_size()))
signal.signal(signal.SIGWINCH, tell); tell(); input()
"""
RECORDER = """
import os, tty
tty.setraw(0); os.write(1, b'\\x1b[?1000;1006;2004h\\x1b[>31uready'); got = b''
while not got.endswith(b'\\x04'): got += os.read(0, 1 << 16)
open('out', 'w').write(got.hex())
"""


def test_without_a_terminal_it_just_runs_the_command(swiftish, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    done = swiftish("wrap", "--", "sh", "-c", "cat; echo $OPENBLAS_NUM_THREADS; exit 7", stdin="teh ")
    assert (done.stdout, done.returncode) == ("teh \n", 7)


def test_a_missing_command_is_named(swiftish):
    done = swiftish("wrap", "--", "no-such-program")
    assert done.returncode == 127
    assert "'no-such-program': command not found" in done.stderr


def test_windows_is_told_why_not(monkeypatch):
    from swiftish.cli.wrap import command
    from swiftish.errors import SwiftishError

    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SwiftishError, match="WSL"):
        command.callback(False, None, (), None, ["cmd"])


def test_so_is_a_system_with_no_emulator(monkeypatch):
    from swiftish.cli.wrap import command
    from swiftish.errors import SwiftishError

    monkeypatch.setitem(sys.modules, "pyghostty", None)
    with pytest.raises(SwiftishError, match="needs pyghostty"):
        command.callback(False, None, (), None, ["cat"])


def test_a_file_that_cannot_be_run_is_named(window, tmp_path):
    (tmp_path / "notes").touch()
    window = window("wrap", "--", "./notes")
    window.ends()
    assert window.child.exitstatus == 126
    assert "cannot run ./notes: Permission denied" in window.text


def test_and_so_it_is_without_a_terminal(tmp_path):
    (notes := tmp_path / "notes").touch()
    ran = subprocess.run([sys.executable, "-m", "swiftish", "wrap", "--", notes], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (126, f"swiftish: cannot run {notes}: Permission denied\n")


def test_the_terminal_is_left_as_it_was_found(window):
    wrapped = shlex.join([sys.executable, "-m", "swiftish", "wrap", "--", "sh", "-c", "stty -echo; seq 30; exit 3"])
    window = window("sh", "-c", f'a=$(stty -g); {wrapped}; echo status $?; [ "$a" = "$(stty -g)" ] && seq 31 50; cat')
    window.until(lambda: window.rows[-2] == "50")
    numbers = [str(number) for number in range(1, 51)]
    assert window.terminal.contents().split("\n") == [*numbers[:30], "status 3", *numbers[30:]]


@pytest.mark.parametrize(("key", "number"), [("\x03", signal.SIGINT), ("", signal.SIGTERM)])
def test_a_signal_ends_the_program_and_then_us_by_the_same_signal(window, key, number):
    window = window("wrap", "--", "cat")
    window.until(lambda: "Swiftish" in window.bar)
    window.press(key) if key else window.child.kill(number)
    window.ends()
    assert window.child.signalstatus == number
    assert termios.tcgetattr(window.child.child_fd)[3] & termios.ICANON
    assert window.bar == ""


def test_closing_the_terminal_ends_even_a_program_that_ignores_hangups(window, tmp_path):
    window = window("wrap", "--", "sh", "-c", "trap '' HUP; echo ready; cat; echo ended >out")
    window.sees("ready")
    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), window.child.child_fd)
    assert window.ends() == "ended"


def test_ctrl_z_and_fg(window):
    window = window("env", "PS1=shell: ", "bash", "--norc")
    window.sees("shell:")
    window.press(shlex.join([sys.executable, "-m", "swiftish", "wrap", "--", "tee", "out"]) + "\r")
    window.until(lambda: "F4 off" in window.bar)
    window.press("\x1a")
    window.sees("Stopped")
    assert "F4 off" not in "".join(window.rows)
    window.press("fg\r")
    window.until(lambda: "F4 off" in window.bar)
    window.type("back\r")
    window.press("\x04")
    window.until(lambda: "F4 off" not in window.bar)
    assert (window.folder / "out").read_text() == "back\n"


@pytest.fixture
def job(window):
    """A shell that is running `wrap -- cat`."""
    window = window("env", "PS1=shell: ", "bash", "--norc", "-b")
    window.sees("shell:")
    window.press(shlex.join([sys.executable, "-m", "swiftish", "wrap", "--", "cat"]) + "\r")
    window.until(lambda: "F4 off" in window.bar)
    return window


def test_a_suspended_job_can_be_killed(job):
    job.press("\x1a")
    job.sees("Stopped")
    job.press("kill %1\r")
    job.sees("Terminated")


def test_the_terminal_is_taken_back_after_sigstop(job):
    os.killpg(os.tcgetpgrp(job.child.child_fd), signal.SIGSTOP)
    job.sees("Stopped")
    job.press("clear; fg\r")
    job.until(lambda: "Stopped" not in job.text and "F4 off" in job.bar)
    job.press("\x1bOS")
    job.until(lambda: "F4 on" in job.bar)


def test_the_program_is_told_of_each_size_less_a_row(window):
    window = window("wrap", "--", "python", "-c", SIZES)
    window.sees("size 60 11")
    for rows, columns in (20, 70), (6, 30):
        window.resize(rows, columns)
        window.sees(f"size {columns} {rows - 1}")
        window.until(lambda: "Swiftish" in window.bar)
        assert "Swiftish" not in window.text


def test_pastes_clicks_and_kitty_keys_arrive_as_they_were_sent(window):
    window = window("wrap", "--", "python", "-c", RECORDER)
    window.sees("ready")
    sent = b"\x1b[97;;97u\x1b[97;1:3u\t\x1b[<0;3;2M\x1b[200~" + b"teh \x1bOS\xff" * 20_000 + b"\x1b[201~\x1bOP\x04"
    data = sent
    while data:
        data = data[os.write(window.child.child_fd, data[:1000]) :]
    assert window.ends() == sent.hex()
