"""Tells prose from commands, by the program that is running and by what stands before the cursor."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

# Anything at all may be typed into these, or into what they start.
_SHELLS = re.compile(
    r"-?(?:(?:ba|da|z|k|mk|c|tc|a|ya|o|pw|xon)?sh|fish|nu|elvish|rc|su|login|script|tmux|screen|byobu|zellij"
    r"|(?:auto)?ssh|sshpass|mosh(?:-client)?|et|telnet|sftp|l?ftp|picocom|minicom|adb)"
)
# These read commands unless they are given a script.
_INTERPRETERS = re.compile(r"[ib]?python[\d.]*|pypy3?|node|deno|bun|irb|pry|lua(?:jit)?[\d.]*|ghci|julia|R|php|iex|erl")
# These always do.
_CONSOLES = re.compile(r"psql|pgcli|mysql|mariadb|sqlite3?|duckdb|redis-cli|mongosh|gdb|lldb|bc|dc")
# In these, letters are commands or a search.
_VIEWERS = re.compile(r"less|more|most|man|fzf")
# These run the command that is among their arguments.
_LAUNCHERS = re.compile(r"env|sudo|doas|nice|nohup|time|timeout|rlwrap|uvx?|docker|podman|kubectl|busybox|chroot")

_SHELL_PROMPT = re.compile(
    r"""\s*(?:\(\S+\)\ )?                 # a virtual environment
        (?: \$ | \S*[@:/~-]\S*[$#%]       # $, bash-5.2$, ada@box:~$
          | \[\S+@.*\][$#] | \S+@\S+\ \S+\ ?[$#%]
          | \((?:i?[Pp]db|gdb|lldb)\) | In\ \[\d+\]: )\ """,
    re.VERBOSE,
)
_PROMPT = re.compile(r".*(?:[>\]:$#%] |^\S*>|[^\w\s!-~‘’“”«»¿¡–—…€£\u2600-\u27bf\U0001f000-\U0001faff]|[❯➜›»] |\s{2})")
OPENERS = (":", "/", "!")  # of a command
_COMMAND = re.compile(r"\s*(?:&?[:/!]|\?(?! ))")  # `? ` opens many a prompt
_PASSWORD = r"\b(?:pass(?:word|phrase|code)|(?:pass|seed|recovery) phrase)\b[^:]{0,40}"
_QUESTION = re.compile(
    r"(?:\b(?:search|find|replace|filter|go ?to|file(?:name)?|path|command|eval|login|user ?name)\b[^:.]{0,40}:"
    r"|\b(?:pin|token|secret|key|code)\b[^:]{0,40}:"
    rf"|{_PASSWORD}[:?>›]|i-search\)`|^M-\S)\s*\Z",
    re.IGNORECASE,
)
_QUESTION_ABOVE = re.compile(rf"{_PASSWORD}:\W*\Z", re.IGNORECASE)


def takes_commands(command: Sequence[str]) -> bool:
    """Whether this command line starts a shell, or something like one.

    >>> [takes_commands(line.split()) for line in ["/bin/zsh -l", "sudo -u git bash", "python3", "python3 chat.py"]]
    [True, True, True, False]
    """
    names = [os.path.basename(word) for word in command]  # noqa: PTH119
    if _LAUNCHERS.fullmatch(names[0]):
        is_login = names[0] in ("sudo", "doas") and not {"-i", "-s"}.isdisjoint(command)
        return is_login or any(takes_commands(command[start:]) for start in _programs(names))
    if _INTERPRETERS.fullmatch(names[0]):
        return "-i" in command or all(word.startswith("-") for word in command[1:])
    return any(kind.fullmatch(names[0]) for kind in (_SHELLS, _CONSOLES, _VIEWERS))


def runs_shell(pid: int, terminal: str) -> bool:
    """Whether this process, or one that it has started, takes commands from that terminal. Only Linux says;
    elsewhere the prompt must give it away."""
    process = Path(f"/proc/{pid}")
    with suppress(OSError):
        name, *arguments = os.fsdecode((process / "cmdline").read_bytes()).removesuffix("\0").split("\0")
        is_script = name.endswith("sh") and not name.endswith(("ssh", "mosh"))
        is_script &= not all(word.startswith("-") for word in arguments)
        if not is_script and takes_commands([name, *arguments]) and str((process / "fd/0").readlink()) == terminal:
            return True
    with suppress(OSError):
        children = (process / f"task/{pid}/children").read_text().split()
        return any(runs_shell(int(child), terminal) for child in children)
    return False


def is_shell_prompt(row: str) -> bool:
    """Whether the row opens with one, as it does in an editor's own terminal.

    >>> [is_shell_prompt(row) for row in ["ada@box:~/src$ ls", "bash-5.2# ", "$ ", "# A title", "C# is "]]
    [True, True, True, False, False]
    """
    return bool(_SHELL_PROMPT.match(row))


def text_after_prompt(before: str) -> str:
    """Of what stood before the first typed letter, the part that is the user's sentence and not the program's prompt.

    >>> [text_after_prompt(row) for row in ["say>", "[ada] I saw ", "│ ❯ so ", " 12  Dear Sam, it"]]
    ['', 'I saw ', 'so ', 'Dear Sam, it']
    """
    prompt = _PROMPT.match(before)
    return before[prompt.end() if prompt else 0 :].lstrip()


def question(row: str) -> str:
    """What the row opens with, if that may ask for an answer.

    >>> [question(row) for row in ["Suchen: te", "> ", "Save? [y/n] ", " 12  Dear Sam"]]
    ['Suchen:', '>', 'Save?', '']
    """
    asked = re.match(r".*?[:>?](?= |\Z)", row)
    return asked[0] if asked else ""


def is_command(before: str, typed: str, above: str = "") -> bool:
    """Whether what is typed here is a command, or the answer to a question such as `Search:` or `Password:`.

    >>> [is_command(*line) for line in [("[#tea] ", "/join"), (":'<,'>", "s"), ("Search [a]: ", "t"), ("You: ", "t")]]
    [True, True, True, False]
    """
    sentence = text_after_prompt(before)
    prompt = before[: len(before) - len(sentence)]
    if _QUESTION_ABOVE.search(above):
        return True
    return any(map(_COMMAND.match, (before, sentence, typed))) or any(map(_QUESTION.search, (prompt, before)))


def _programs(names: Sequence[str]) -> list[int]:
    """The places of those words, after the first, that may name a program other than a launcher."""
    return [place for place, name in enumerate(names) if place and not _LAUNCHERS.fullmatch(name)]
