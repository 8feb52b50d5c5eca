"""Finds Swiftish's own export, which `personal.transfer` reads."""

import re

from swiftish.archives.part import Part

_TITLE = r"(?:\s*+[^\s{].*\n){0,3}?"
_START = re.compile(rf'{_TITLE}\s*(?=\{{\s*"(?:swiftish|version|messages|sources|bans|days|space|refusals)"\s*:)')
# With sorted keys, years of days come before the signature.
_SIGNATURE = re.compile(r'"swiftish"\s*:\s*"export"|\A\{\s*"bans"\s*:\s*\[[^\]]*\]\s*,\s*"days"')


def recognises(part: Part) -> bool:
    start = _START.match(part.head)
    return bool(start and _SIGNATURE.search(part.head[start.end() :]))


def text(part: Part) -> str:
    """Its JSON, with blank lines in place of a title."""
    whole = part.text().lstrip("\ufeff")
    start = _START.match(whole)
    return "\n" * start[0].count("\n") + whole[start.end() :] if start else whole
