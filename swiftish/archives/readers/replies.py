"""Takes out of a mail's text what its sender did not type: quotations, forwarded mail, signatures and patches.

quotequail finds the line that introduces another mail. The patterns here are for the forms that it lacks.
"""

import re
from itertools import takewhile

import quotequail  # type: ignore[import-untyped]

_LONGEST_INTRODUCTION = 200
_QUOTED = re.compile(r"\s*(?:>|\|\s|[A-Z]{1,3}>\s)")
_FROM = r"from|von|de|van|da|från|fra|od|от|发件人|差出人"
_FIELD = r"\w{1,12}(?: \w{1,4})?"  # Sent, To, Subject, Enviado el, …
_WROTE = (
    r"wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|napisał|napsal|kirjoitti|написал|пишет|写道"
)
_ATTRIBUTION = re.compile(rf"(?:{_WROTE}|@|\d:\d\d).{{0,120}}[:：]$|^(?:quoting|excerpts from) .*:$", re.I)
_IN_PROSE = re.compile(r"On [^@\d]+, [^@\d]+ wrote:")  # with no date or address, it may be the sender's own sentence
# All that follows one of these is someone else's, or the mail program's.
_THE_REST = re.compile(
    r"^[ \t]*+(?:"
    r"-- ?$|_{20,}+$|-{2,}+ ?(?:forwarded|original|reply message|weitergeleitet|message d'origine|next part).*--"
    rf"|\*?(?:{_FROM}) ?[:：].*\n(?:.*\n)?[ \t]*+\*?(?:{_FIELD}) ?[:：].*\n(?:.*\n)??[ \t]*+\*?(?:{_FIELD}) ?[:：]"
    # Lotus Notes: a name, a date, then the recipients.
    r"|(?:.{0,120}+\n)?.{0,120}?\d\d?/\d\d?/\d{2,4} \d\d?:\d\d[\d: APM\t]*\n(?:.*\n){0,3}?[ \t]*+To:"
    r"|-----BEGIN PGP (?:SIGNATURE|MESSAGE)|diff --git |---\n \S+ +\| |--- \S.*\n\+\+\+ "
    r"|(?:confidentiality notice|disclaimer):"
    r"|this (?:e-?mail|message)\b.{0,80}\b(?:confidential|privileged|intended (?:only|solely))"
    r")",
    re.IGNORECASE | re.MULTILINE,
)
_TAGLINE = re.compile(
    r"^(?:(?:Sent (?:from|with|via|using)|Get Outlook for|Envoyé de(?:puis)?|Enviado (?:desde|do)|Inviato da"
    r"|Verstuurd vanaf|Gesendet (?:von|mit))(?: [^\s,]+){1,7}|Von meinem .{1,40} gesendet\.?)[ \t]*$",
    re.MULTILINE,
)
_DEBRIS = re.compile(
    r"^(?:-----BEGIN PGP SIGNED.*\nHash: .*|Signed-off-by: .*|[-=_* \t]+|.{0,200}(?:\);|\) ?\{)|[ \t]*\};?)$"
    r"|\[(?:image|cid):[^\]\n]{0,200}\]"
    r"|<<[^<>\n]{1,200}>>|<Embedded [^<>\n]{1,80}>|<(?:https?|mailto):[^<>\s]+>",
    re.MULTILINE,
)
_CONTACT = re.compile(r"\S@\w|www\.|https?://|\d[\d ().-]{7,}\d| \| ")


def without_quotes(text: str) -> str:
    r"""What the sender typed, whether above, below or between the lines that they quoted.

    >>> without_quotes("On Monday, Sam wrote:\n> Lunch?\nYes!\n\n-- \nJo")
    'Yes!'
    """
    if rest := _THE_REST.search(text):
        text = text[: rest.start()]
    lines = text.split("\n")
    kept: list[str] = []
    for number, line in enumerate(lines):
        if _QUOTED.match(line):
            kept.append("")
        elif size := _introduces(lines, number):
            following = next((after for after in lines[number + 1 : number + 9] if after.strip()), "")
            del kept[len(kept) + 1 - size :]
            if not _QUOTED.match(following):
                break  # nothing marks where the other mail ends
        else:
            kept.append(line)
    return _without_contact_card(_DEBRIS.sub("", _TAGLINE.sub("", "\n".join(kept))).strip())


def is_reply(text: str) -> bool:
    """Whether a short text is the body of a mail, saved without its headers."""
    lines = text.strip().split("\n")
    dashes = [line.rstrip() == "--" for line in lines]
    signed = _TAGLINE.match(lines[-1]) or (dashes.count(True) == 1 and any(dashes[-6:]))
    rest = _THE_REST.search(text)
    footer = rest is not None and re.search(r"(?im)^\W*(?:subject|to):|/listinfo/", text[rest.start() :])
    return bool(signed or footer) or any(_introduces(lines, number) for number in range(len(lines)))


def _introduces(lines: list[str], number: int) -> int:
    """If a line such as "On …, Sam wrote:" ends here, how many lines it was wrapped over; else 0."""
    line = lines[number].strip()
    if not line.endswith((":", "：", "---")) and not (line.endswith(">") and "@" in line):
        return 0
    quotes = _QUOTED.match(next((after for after in lines[number + 1 : number + 4] if after.strip()), ""))
    paragraph = list(takewhile(_could_introduce, reversed(lines[max(0, number - 2) : number + 1])))
    for size in range(1, len(paragraph) + 1):
        joined = " ".join(map(str.strip, reversed(paragraph[:size])))
        if " " in joined and len(quotequail.quote(joined, quote_intro_line=True)) > 1:
            return size if quotes or not _IN_PROSE.fullmatch(joined) else 0
    if paragraph and quotes and _ATTRIBUTION.search(line):
        return 2 if len(paragraph) > 1 and re.search(r"\d:\d\d|<$", paragraph[1]) else 1
    return 0


def _could_introduce(line: str) -> bool:
    return 0 < len(line.strip()) < _LONGEST_INTRODUCTION and not _QUOTED.match(line)


def _without_contact_card(text: str) -> str:
    """A signature with no line above it: a last paragraph of short lines, with a phone number or an address."""
    body, _, last = text.rpartition("\n\n")
    lines = [line.strip() for line in last.split("\n")]
    sentences = any(len(line) > 60 or (line.endswith((".", "?", "!", ":")) and line.count(" ") > 3) for line in lines)
    if not body or sentences or not 3 <= len(lines) <= 10 or not any(map(_CONTACT.search, lines[1:])):
        return text
    return f"{body}\n\n{lines[0]}" if lines[0].endswith(",") else body.rstrip()
