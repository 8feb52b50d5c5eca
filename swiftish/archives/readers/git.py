"""A git repository's commit messages."""

import os
import re
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from swiftish.archives.message import NO_WORDS, Entry, Mark, Message, Skip, Unreadable, Writer, lines_in
from swiftish.archives.prose import tidy
from swiftish.archives.wrapping import unwrap
from swiftish.text.tokens import GAP

# A repository's own settings could make `git log` run a program, to check signatures.
_LOG = ("log", "--no-show-signature", "--encoding=UTF-8", "-z", "--format=%H%n%P%n%at%n%aN%n%aE%n%ae%n%B")
_BY_GIT = re.compile(r'Revert "|Reapply "|(?:fixup|squash|amend)! |Merge (?:branch|pull request|remote-tracking) ')
_NOT_PROSE = re.compile(
    r"^```.*?(?:^```|\Z)"
    r"|^(?:[\w-]+-(?:by|id|to|on)|cc|link|fixes|closes|refs): [^\n]*"  # trailers
    r"|^(?:\(cherry picked from|This reverts commit|#|>|\t| {4})[^\n]*",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_CODE = re.compile(r"`[^`\n]+`")


def is_repository(folder: Path) -> bool:
    bare = (folder / "HEAD").is_file() and (folder / "objects").is_dir() and (folder / "refs").is_dir()
    return bare or (folder / ".git").exists()


def entries(folder: Path) -> Iterator[Entry | Skip]:
    address, name = (_git(folder, "config", "--default=", "--get", f"user.{key}").strip() for key in ("email", "name"))
    log = _git(folder, *_LOG, "--reverse", "--ignore-missing", "--branches", "HEAD", "--")
    seen = set()
    for commit in filter(None, log.split("\0")):
        digest, parents, time, author, mapped, written, text = commit.split("\n", 6)
        if " " in parents:
            yield Skip(NO_WORDS)  # a merge
            continue
        if (time, written, text) in seen:
            continue  # one commit, picked onto several branches
        seen.add((time, written, text))
        mine = address.lower() in (mapped.lower(), written.lower()) if address else author == name
        mark = Mark.OWNER if mine else Mark.RECEIVED if address or name else Mark.NONE
        yield Entry(
            partial(_message, digest, time, text), mark, Writer(author, mapped.lower()), glance=partial(Message, "")
        )


def _message(digest: str, time: str, text: str) -> Message:
    if _BY_GIT.match(text):
        raise Skip(NO_WORDS)
    subject, _, body = tidy(text).partition("\n\n")
    prose = _NOT_PROSE.sub("", body)
    typed = _CODE.sub(GAP, f"{unwrap(subject)}\n{unwrap(prose)}")
    message = Message(typed, float(time) if time else None, f"git:{digest}")
    return message._replace(answers=subject, cut_lines=lines_in(body) - lines_in(prose))  # not the commit before


def _git(folder: Path, *arguments: str) -> str:
    env = {key: value for key, value in os.environ.items() if key not in ("GIT_DIR", "GIT_WORK_TREE")}
    env |= {"GIT_CEILING_DIRECTORIES": str(folder.resolve().parent), "GIT_NO_LAZY_FETCH": "1"}
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError as error:
        raise Unreadable("is a git repository, and git is not installed; install it") from error
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise Unreadable(f"is a repository that git cannot read ({cause})")
    return done.stdout.decode(errors="replace")
