"""WhatsApp's "Export chat", from Android or iOS, in any locale."""

import re
from collections.abc import Iterator
from functools import cache, partial

from swiftish.archives.message import DAMAGED, NO_WORDS, NOTICES, Entry, Mark, Message, Skip, Unreadable, Writer
from swiftish.archives.part import Part
from swiftish.archives.readers.stamps import INVISIBLE, STAMP, Stamp, read_stamps

_SAID = re.compile(r"([^:\n]{1,80}):(?:[ \xa0]|$)(.*)", re.DOTALL | re.MULTILINE)
# A notice that quotes a name with a colon in it, as when a group is renamed.
_QUOTING = re.compile(r"\S+ \S+.* [\"“„«]")
_MEDIA = (
    r"image|photo|video|audio|voice|sticker|gif|document|contact card|media|bild|dokument|kontaktkarte"
    r"|imagen?|imagem|immagine|vid[eé]o|vídeo|áudio|documento|figurinha|afbeelding"
)
_OMITTED = r"omitted|weggelassen|absente?|omise?|omitid[oa]|ocultad[oa]|omess[oa]|weggelaten"
_PLACEHOLDER = re.compile(
    r"<[^<>\n]{4,200}>|null"  # <Media omitted>, <attached: …>, in every language
    rf"|(?:.{{0,200}}\.\w{{2,5}} (?:• .{{0,30}} )?)?(?:view once )?(?:{_MEDIA})(?: note| message)? (?:{_OMITTED})"
    r"|[A-Z]{3}-\d{8}-WA\d+\S* \(.*\)|.{1,200}\.\w{2,5} \(file attached\)"
    r"|.{0,30}: https://(?:maps\.google|foursquare)\S+"
    r"|(?:live location shared|live-standort wird geteilt|missed (?:group )?(?:voice|video) call|verpasster \w+anruf"
    r"|waiting for this message.*|this message was deleted|you deleted this message|diese nachricht wurde gelöscht"
    r"|du hast diese nachricht gelöscht|ce message a été supprimé|vous avez supprimé ce message"
    r"|se eliminó este mensaje|eliminaste este mensaje|mensagem apagada|você apagou esta mensagem"
    r"|questo messaggio è stato eliminato|hai eliminato questo messaggio|dit bericht is verwijderd"
    r"|(?:je hebt|u hebt) dit bericht verwijderd|вы удалили (?:данное|это) сообщение)\.?"
    r"|(?s:\w+:\n.*\n\w+: .*\(\d+ \w+\))",  # a poll, with its votes
    re.IGNORECASE,
)
_FILE_LINE = re.compile(
    r"\A(?:.{1,200}\.(?:jpe?g|png|webp|gif|mp[34]|m4a|opus|aac|pdf|vcf|docx?|xlsx?|pptx?|txt|zip|apk) \([^\d()]{4,30}\)"
    r"|<[^<>\n]{4,200}>)(?:\n|\Z)"
)  # a caption may follow
# Older profiles know a message by its text without this. To remove more, extend `_ADDED`.
_TRAILER = re.compile(
    r"\u200e<[^<>\n]+>|<[^<>\n]{0,40}(?:edited|bearbeitet|modifi|edit[oóa]|bewerkt|attached: )[^<>\n]{0,200}>"
)
# In any language, the app adds its own words to a line's end: on Android in angle brackets, on iOS after a U+200E.
_ADDED = re.compile(
    r"(?<=\S) <(?:[^\W\d][^\s<>@/=]* ){1,6}[^\s<>@/=]+>\Z|(?<=\S) <[^\0-\u024f]{3,30}>\Z"
    r"|(?:\A.{1,200}\.\w{2,5}(?: •)? |(?<=\s)|\A)\u200e++(?:[^\u200e\n,!?]{1,45}|[^\u200e]+\u200e(?s:.*))\Z"
    r"|\A\u200e[^!?\n]{70,}\.\Z"  # typed text may start with the mark too, but seldom reads like a long notice
)
_HALF_A_STAMP = re.compile(r"\n\[?\d+[./-]\d+[./-]\d+,[ \d:]*\Z")
_UNSEEN = re.compile(f"[{INVISIBLE}]")


def recognises(part: Part) -> bool:
    stamps = list(STAMP.finditer(part.head))
    above = part.head[: stamps[0].start()].strip().count("\n") if stamps else 0  # a title, or a message's tail
    return above < 3 * len(stamps) and any(_SAID.match(part.head, stamp.end()) for stamp in stamps)


def entries(part: Part) -> Iterator[Entry | Skip]:
    text = part.text()
    if _HALF_A_STAMP.search(text[-24:]):
        raise Unreadable("is cut short, in the middle of a date; copy or export it again")
    starts = list(STAMP.finditer(text))
    ends = [*(start.start() for start in starts[1:]), len(text)]
    bodies = [text[start.end() : end].rstrip() for start, end in zip(starts, ends, strict=True)]
    # iOS puts U+200E before whatever the app wrote, in any language. Its first notice shows that this export does.
    marked = text[starts[0].start() : starts[0].end()].count("[") and "\u200e" in bodies[0].partition(": ")[2][:1]
    title = str(part.name) if "whatsapp" in str(part.name).lower() else ""
    stamps = cache(partial(read_stamps, starts))  # not needed to list the writers
    writers = cache(partial(_writer, title=title))

    def read(number: int, body: str, in_full: bool) -> Message:
        if not (stamp := stamps()[number]):
            raise Skip(DAMAGED)
        return _message(body, stamp) if in_full else Message(body, stamp.time)

    for number, body in enumerate(bodies):
        said = _SAID.match(body)
        if not said or not (writer := writers(said[1])) or (marked and said[2].startswith("\u200e")):
            yield Skip(NOTICES)
        else:
            reading = partial(read, number, said[2])
            yield Entry(partial(reading, True), *writer, glance=partial(reading, False))


def _writer(label: str, title: str) -> tuple[Mark, Writer] | None:
    if _QUOTING.match(label):
        return None
    name = " ".join(_UNSEEN.sub("", label).lstrip("~").split())
    is_the_other = f" {name}." in title or f" {name}/" in title  # "WhatsApp Chat with Sam.txt"
    return Mark.RECEIVED if is_the_other else Mark.NONE, Writer(name)


def _message(body: str, stamp: Stamp) -> Message:
    text = _FILE_LINE.sub("", _UNSEEN.sub("", _TRAILER.sub("", body))).strip()
    if _PLACEHOLDER.fullmatch(text):
        raise Skip(NO_WORDS)
    uncut = ""
    if ("\u200e" in body or text.endswith(">")) and _ADDED.search(untrailed := _TRAILER.sub(" \u200e-", body).strip()):
        uncut, text = text, _FILE_LINE.sub("", _UNSEEN.sub("", _ADDED.sub("", untrailed))).strip()
    # A short export may not show whether 1/2 is in January. A longer one will, and must find the same messages.
    return Message(text, stamp.time, other_time=stamp.other_time, uncut=uncut, stamp=f"whatsapp:{stamp.either_way}")
