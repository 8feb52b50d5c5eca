"""Takes out of a mail's text what its sender did not type: quotations, forwarded mail, signatures and patches."""

import re
from itertools import takewhile, zip_longest

from swiftish.archives.readers import lotus_notes
from swiftish.archives.readers.attribution import (
    ADDRESS,
    QUOTED,
    Envelope,
    attribution_size,
    is_bare_attribution,
    is_dated,
    is_quoted_below,
    quotes_header,
    starts_header,
)
from swiftish.archives.readers.stamps import INVISIBLE
from swiftish.archives.wrapping import unwrap

_UNSEEN = re.compile(f"[{INVISIBLE}]")
# All that follows one of these is someone else's, or the mail program's.
_THE_REST = re.compile(
    r"\n[ \t]*+(?:"
    r"-- $|_{20,}+$|-{2,}+ ?(?:forwarded|original|reply message|next part).*--"
    r"|-----BEGIN PGP (?:SIGNATURE|MESSAGE)|diff --git |---\n \S+ +\| |--- \S.*\n\+\+\+ "
    r"|(?:confidentiality notice|disclaimer):"
    r"|this (?:e-?mail|message)\b.{0,80}\b(?:confidential|privileged|intended (?:only|solely))"
    r")",
    re.IGNORECASE | re.MULTILINE,
)
_LIST_FOOTER = re.compile(r"_{20}\n(?:.*\n){1,3}.*/listinfo/")
_LONGEST_SIGNATURE = 12  # lines
LONGEST_PASTED = 40  # lines of a mail in a note, where nothing shows its end
_NEXT_SECTION = re.compile(r"#{1,6} |```|~~~|(?:[-*_=] ?){3,}$")
_GROUPWISE = re.compile(r">>> .*\d:\d\d.* >>>\s*")  # its attribution, with the other mail unmarked below
_PRODUCT = re.compile(
    r"iPhone|iPad|iOS|Android|Outlook|BlackBerry|Samsung|Galaxy|Huawei|Xperia|Windows|Yahoo|Proton ?Mail|GMX|Gmail|K-9"
)
_SENT_FROM = re.compile(
    rf"Sent (?:from (?:my \w+|my \S*[A-Z].{{0,40}}|.{{0,20}}(?:{_PRODUCT.pattern}).{{0,30}})"
    r"|(?:via|using|with) (?:my |the )?\S*[A-Z]\S*(?: [^\s,]+){0,6})"
)
_DEBRIS = re.compile(
    r"^(?:-----BEGIN PGP SIGNED.*\nHash: .*|Signed-off-by: .*|[-=_* \t]+|.{0,200}(?:\);|\) ?\{)|[ \t]*\};?)$"
    r"|\[(?:image|cid):[^\]\n]{0,200}\]"
    r"|<<[^<>\n]{1,200}>>|<Embedded [^<>\n]{1,80}>|<(?:https?|mailto):[^<>\s]+>",
    re.MULTILINE,
)
_CONTACT = re.compile(r"\S@\w|www\.|https?://|\d[\d ().-]{7,}\d| \| ")


def without_quotes(text: str, mail: Envelope = Envelope()) -> str:  # noqa: B008
    r"""What the sender typed, whether above, below or between the lines that they quoted.

    >>> without_quotes("On Monday, Sam wrote:\n> Lunch?\nYes!\n\n-- \nJo")
    'Yes!'
    """
    text = text[: lotus_notes.header_start(text, mail)]
    if rest := _THE_REST.search(f"\n{text}"):
        text = text[: rest.start()]
    lines = without_reported(without_mail(text.split("\n"), mail))
    dashes = [number for number, line in enumerate(lines) if line.strip() == "--"]
    if dashes and sum(map(bool, lines[dashes[-1] :])) <= _LONGEST_SIGNATURE:  # many programs lose the space of "-- "
        del lines[dashes[-1] :]
    typed = _DEBRIS.sub("", "\n".join(lines))
    return _without_contact_card(_without_tagline(typed).strip())


def without_pasted_mail(lines: list[str]) -> list[str]:
    """With blanks for each mail in a document, from its header or attribution to the next heading or rule."""
    lines = lines.copy()
    for number, line in enumerate(lines):
        if "@" in line and ADDRESS.search(line) and not QUOTED.match(line):
            for place in _pasted_mail(lines, number):
                lines[place] = ""
    return lines


def without_reported(lines: list[str]) -> list[str]:
    """With blanks for each bare attribution and the paragraph below it. The writer's own text goes on after that."""
    kept = lines.copy()
    for number, line in enumerate(lines):
        if (":" in line or "：" in line) and is_bare_attribution(lines, number):
            end = number + 1 + (number + 1 < len(lines) and not lines[number + 1].strip())
            end += len(list(takewhile(_is_in_paragraph, lines[end : number + LONGEST_PASTED])))
            kept[number:end] = [""] * (end - number)
    return kept


def _is_in_paragraph(line: str) -> bool:
    return bool(line.strip()) and not _NEXT_SECTION.match(line)


def _pasted_mail(lines: list[str], address: int) -> range:
    """The lines of the mail whose header or attribution has an address in this line, if there is one."""
    top = max(0, address - 3)
    if not is_dated("\n".join(lines[top : address + 6])):
        return range(0)
    near, here = _visible(lines[top : address + LONGEST_PASTED]), address - top
    end = next((place for place in range(here + 1, len(near)) if _NEXT_SECTION.match(near[place])), len(near))
    for last in range(here, min(here + 2, end)):
        if size := attribution_size(near, last, None):
            return range(top + last + 1 - size, top + (last + 1 if is_quoted_below(near, last) else end))
    for first in range(here + 1):
        if not _NEXT_SECTION.match(near[first]) and starts_header(near, first, None):
            return range(top + first, top + end)
    return range(0)


def without_mail_in_body(note: str) -> str:
    """A short note may be a mail's body, saved alone. Dashes, fields or "wrote:" do not show that."""
    lines = note.split("\n")
    kept = without_reported(without_mail(lines))
    cut = [line for line, same in zip_longest(lines, kept) if line.strip() and not same and line[0] != ">"]
    if (
        any("@" in line for line in cut)
        or _LIST_FOOTER.search(note)
        or _SENT_FROM.fullmatch(note.strip().split("\n")[-1])
    ):
        return unwrap(without_quotes(note))
    return unwrap("\n".join(kept)) if cut else note


def without_mail(lines: list[str], mail: Envelope | None = None) -> list[str]:
    """The lines, with blanks for those that quote or forward a mail. Without `mail`, they are a note's or a chat's."""
    visible = _visible(lines)
    kept: list[str] = []
    is_forward = False  # some programs mark only the first line of each of its paragraphs
    for number, line in enumerate(visible):
        is_quoted = QUOTED.match(line) if mail else line == ">" or line.startswith(("> ", ">> "))
        if is_quoted and _GROUPWISE.fullmatch(line):
            return kept
        if not line or is_quoted or (is_forward and visible[number - 1] and not kept[-1]):
            kept.append("")
        elif size := attribution_size(visible, number, mail):
            kept[len(kept) + 1 - size :] = [""] * size
            if len(kept) > size and _is_ruled(kept[-size - 1]):
                kept[-size - 1] = ""
            if not is_quoted_below(visible, number):
                return _without_title(kept)  # nothing marks where the other mail ends
            is_forward = quotes_header(visible[number + 1 : number + 12])
        elif starts_header(visible, number, mail):
            return _without_title(kept)
        else:
            kept.append(lines[number])
    return kept


def _visible(lines: list[str]) -> list[str]:
    return [line if line.isascii() else _UNSEEN.sub("", line).replace("\xa0", " ") for line in lines]


def _without_title(lines: list[str]) -> list[str]:
    """Without a last line such as "--- Original ---" or, below the sender's own text, "Forwarded mail:"."""
    written = [number for number, line in enumerate(lines) if line.strip()]
    if not written:
        return []
    last = lines[written[-1]].strip()
    is_apart = written[-1] > 0 and not lines[written[-1] - 1].strip()
    is_title = is_apart and last.endswith((":", "：")) and last.count(" ") < 6
    return lines[: written[-1]] if _is_ruled(last) or is_title else lines


def _is_ruled(line: str) -> bool:
    return line.strip()[:2] == line.strip()[-2:] in ("--", "‐‐", "——", "==", "__")


def _without_tagline(text: str) -> str:
    """Without "Sent from my iPhone": in any language, a few last words that name a product and are no sentence."""
    body, _, last = text.rstrip().rpartition("\n")
    last = last.strip()
    products = len(_PRODUCT.findall(last))
    is_apart = body.endswith("\n") or (not body and text.startswith("\n"))
    is_sentence = re.search(r"[,?!]|\b(?:I|you|is|it)\b", last) or (last.endswith(".") and products < 2)
    is_tagline = _SENT_FROM.fullmatch(last) or (products and is_apart and last.count(" ") < 8 and not is_sentence)
    return body if is_tagline else text


def _without_contact_card(text: str) -> str:
    """A signature with no line above it: a last paragraph of short lines, with a phone number or an address."""
    body, _, last = text.rpartition("\n\n")
    lines = [line.strip() for line in last.split("\n")]
    sentences = any(len(line) > 60 or (line.endswith((".", "?", "!", ":")) and line.count(" ") > 3) for line in lines)
    if not body or sentences or not 3 <= len(lines) <= 10 or not any(map(_CONTACT.search, lines[1:])):
        return text
    return f"{body}\n\n{lines[0]}" if lines[0].endswith(",") else body.rstrip()
