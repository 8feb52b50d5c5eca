"""From a mail's MIME and HTML to the words that its sender typed."""

import email
import re
from collections.abc import Iterator
from email.message import Message as Mail

import lxml.html
from lxml import etree

from swiftish.archives import limits
from swiftish.archives.decoding import decode
from swiftish.archives.message import DAMAGED, DRAFTS, NO_WORDS, Message, Skip, lines_in
from swiftish.archives.prose import tidy
from swiftish.archives.readers.attribution import Envelope
from swiftish.archives.readers.pasted import without_pasted_chat
from swiftish.archives.readers.replies import without_quotes
from swiftish.archives.wrapping import unwrap

_BASE64 = re.compile(rb"\n(?:[A-Za-z0-9+/]{60,}+\r?\n){20,}+")
_MEDIA = re.compile(rb"^content-type:\s*(?:image|audio|video|application)/", re.IGNORECASE | re.MULTILINE)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LONGEST_HEADER = 1000  # bytes of an attachment's
_FLOWED = re.compile(r"^(?!>|-- $)(.*) \n(?!>|\n)", re.MULTILINE)
_AUTOMATIC = {"text/calendar", "message/delivery-status", "message/disposition-notification"}
_REACTION = "text/vnd.google.email-reaction+json"
_ANSWERED = 600  # characters of a quotation that count as what a mail answers
_QUESTIONS, _QUESTION = 5, 80  # and so do this many questions further down, with this many characters of each
_UNSEEN = {"head", "script", "style", "title", "template"}
_BLOCKS = {"p", "div", "li", "tr", "pre", "blockquote", "hr", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"}
# The classes and ids that mail programs give to quotations and signatures, and to the line above a quoted mail.
_NOT_TYPED = re.compile(r"gmail_quote|gmail_attr|yahoo_quoted|protonmail_quote|moz-cite|moz-forward|signature", re.I)
_SIGNED = re.compile(rb"""(?:class|id)=["']?[\w -]{0,40}[Ss]ignature""")
_QUOTE_FOLLOWS = re.compile(r"divRplyFwdMsg|appendonsend|OLK_SRC_BODY_SECTION|stopSpelling|zwchr")


def own_words(raw: bytes, envelope: Envelope) -> Message:
    """A mail's text without attachments, markup, quotations or signature; a paragraph a line."""
    try:
        # Parsing attachments would take most of the time and memory, so only as much is kept as a text could need.
        mail = email.message_from_bytes(_BASE64.sub(_shortened, raw))
        for part in mail.walk():
            kind = part.get_content_type()
            if kind in _AUTOMATIC and not part.get_filename():
                raise Skip(DRAFTS)
            if kind == _REACTION or part.get_content_disposition() == "reaction":  # the second is RFC 9078's
                raise Skip(NO_WORDS)
        whole = "\n\n".join(_texts(mail))
    except (RecursionError, ValueError, LookupError, etree.LxmlError) as error:
        raise Skip(DAMAGED) from error
    typed = without_pasted_chat(without_quotes(whole, envelope))
    kept = set(typed.split("\n"))
    quoted = " ".join([line.lstrip("> ") for line in whole.split("\n") if line not in kept])
    questions = " ".join(f"{lead[-_QUESTION:]}?" for lead in quoted[_ANSWERED:].split("?", _QUESTIONS)[:-1])
    answers = f"{envelope.subject}\n{quoted[:_ANSWERED]} {questions}"
    return Message(unwrap(typed), answers=answers, cut_lines=lines_in(whole) - lines_in(typed))


def _shortened(lines: re.Match[bytes]) -> bytes:
    header = lines.string[max(0, lines.start() - _LONGEST_HEADER) : lines.start()].rstrip()
    if _MEDIA.search(_BLANK_LINE.split(header.rpartition(b"\n--")[2])[-1]):
        return b"\n"
    whole = lines[0]
    return whole[: whole.find(b"\n", 2 * limits.BODY) + 1 or None]


def _texts(mail: Mail) -> Iterator[str]:
    kind = mail.get_content_type()
    if mail.get_content_disposition() == "attachment" or kind == "multipart/encrypted":
        return
    if kind in ("text/plain", "text/html"):
        yield _visible(_text(mail)) if kind == "text/html" else _text(mail)
    elif kind.startswith("multipart/"):
        if not mail.is_multipart():
            raise Skip(DAMAGED)
        parts = [part for part in mail.get_payload() if isinstance(part, Mail)]
        if kind == "multipart/alternative":  # plain text, unless only the HTML shows where the signature starts
            signed = any(_is_signed(page) for page in mail.walk() if page.get_content_type() == "text/html")
            parts.sort(key=lambda part: (part.get_content_type() == "text/plain") == signed)
        # The first text is the message; later ones are pasted files and the footers of mailing lists.
        yield next((text for part in parts if not part.get_filename() for text in _texts(part) if text.strip()), "")


def _is_signed(page: Mail) -> bool:
    data = page.get_payload(decode=True)
    return isinstance(data, bytes) and b"ignature" in data and _SIGNED.search(data) is not None


def _text(part: Mail) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or any("Base64Length" in type(defect).__name__ for defect in part.defects):
        raise Skip(DAMAGED)
    if len(data) > limits.BODY and part.get_content_subtype() == "plain":
        raise Skip("too large")
    data = data[: limits.BODY]  # the bulk of a long page is its quotations and pictures
    text = decode(data, part.get_content_charset())
    if text.count("\0") > 1 + len(text) / 1000:
        raise Skip(DAMAGED)
    text = tidy(text.encode(errors="ignore").decode())
    if " \n" in text and str(part.get_param("format")).lower() == "flowed":
        return _FLOWED.sub(r"\1" if str(part.get_param("delsp")).lower() == "yes" else r"\1 ", text)
    return text


def _visible(html: str) -> str:
    """The text of a page, a table's row to a line, with a `>` before each quotation and signature."""
    page = etree.fromstring(
        html.encode(), lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    )
    if page is None:
        return ""
    pieces: list[str] = []
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS and pieces[-1:] != ["\n"]:
            pieces.append("\n")
        labels = f"{element.get('class', '')} {element.get('id', '')}"
        if event == "end":
            text = element.tail
        elif _QUOTE_FOLLOWS.search(labels):
            pieces.append("\n-- \n")  # all below which is left out
            text = element.text
        elif element.tag in ("blockquote", *_UNSEEN) or _NOT_TYPED.search(labels):
            if element.tag not in _UNSEEN:
                pieces += ["\n> " + " ".join(" ".join(element.itertext()).split()), "\n"]
            walk.skip_subtree()
            continue
        else:
            pieces += ["\n"] if element.tag == "br" else [" "] if element.tag in ("td", "th") else []
            text = element.text
        if text and (text.strip() or pieces[-1:] != ["\n"]):
            pieces.append(re.sub(r"\s+", " ", text))
    return "\n".join(line if line == "-- " else line.strip() for line in "".join(pieces).split("\n"))
