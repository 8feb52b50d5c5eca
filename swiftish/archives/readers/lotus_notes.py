"""The header that Lotus Notes puts above the mail that is answered. Its sender and date have no labels:

Sam Roe/Harbour/Trust
05/03/2024 10:00

To
Jo Vale/Harbour/Trust
cc

Subject
ropes
"""

import re

from swiftish.archives.readers.attribution import ADDRESS, Envelope

_DATE = re.compile(r"\d(?<!\d\d)\d{0,3}[./-]\d\d?[./-]\d{2,4} +\d\d?[:.]\d\d[\d: \t]*+(?:[A-Z]{2,4}[ \t]*+){0,2}\n")
_REACH = 2000  # characters of a header below its date
_TO = re.compile(r"(?:.*\n){0,3}?[ \t]*+To:")
_BARE_LABELS = re.compile(r"^\s*+To\s.*?^\s*+cc\s.*?^\s*+Subject\s", re.MULTILINE | re.DOTALL)
_LABEL = re.compile(r"\s*+\w{1,12}(?:\t|\s*$)")
_LONGEST = 16  # written lines below the date
_SENDER = re.compile(r"^[ \t]*+.{0,120}+\n(?:[ \t]*+\w+ \w+ ?: .*\n)?\Z", re.MULTILINE)  # with any "Sent by: …"


def header_start(text: str, mail: Envelope) -> int:
    """Where the first one starts, or else the text's length."""
    for date in _DATE.finditer(text):
        below = text[date.end() : date.end() + _REACH]
        lines = [line for line in below.split("\n") if line.strip()][:_LONGEST]
        if ("/" in date[0] and _TO.match(below)) or _has_bare_labels(lines, mail):
            above = text[: text.rfind("\n", 0, date.start()) + 1]
            sender = _SENDER.search(above, max(0, len(above) - _REACH))
            return sender.start() if sender else len(above)
    return len(text)


def _has_bare_labels(lines: list[str], mail: Envelope) -> bool:
    """In English; or in any language, where three labels and a correspondent lead up to the mail's own subject."""
    if _BARE_LABELS.search("\n".join([*lines, ""])):
        return True
    subjects = [at for at, line in enumerate(lines) if _is_subject(line.strip(), mail.subject)]
    fields = lines[: subjects[0] + 1] if subjects and mail.subject and mail.is_reply else []
    is_addressed = any(ADDRESS.search(line) or mail.is_named_in(line) for line in fields)
    return is_addressed and sum(1 for line in fields if _LABEL.match(line)) > 2


def _is_subject(line: str, subject: str) -> bool:
    """Alone, or after a label or a prefix such as "Re:". A sentence may end in the same words."""
    return line.endswith(subject) and line.removesuffix(subject).rstrip(" ")[-1:] in ("", "\t", ":", "：")
