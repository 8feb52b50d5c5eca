"""Recognises where a mail program brings in another mail, by its shape and so in any language.

An attribution is a sentence such as "On 5 March 2024 at 10:00, Sam <sam@example.org> wrote:". A header is a block of
`label: value` lines. People type both shapes too, so each needs evidence: an address, a date, a name or the subject.
"""

import re
from itertools import takewhile
from typing import NamedTuple

from swiftish.archives.readers.names import is_name

_LONGEST = 250  # characters in an attribution's line
_LONGEST_BARE = 60  # and in one that has only a name
_WRAPPED = 3  # lines that an attribution or a field may take
QUOTED = re.compile(r"\s*(?:>|\|\s|[A-Z]{1,3}>\s)")
ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_BRACKETED = re.compile(r"[<(\[] ?[^\s<>()@]{1,80}@[\w.-]+ ?[>)\]<]")  # as programs write it, and people seldom do
_CLOCK = re.compile(r"\d(?<![\d.]\d)\d?(?:[:.]| ?[h時시] ?)\d\d(?!\d|\.\d{4})")
_DATE = re.compile(r"\d(?<!\d\d)(?:\d{3}|\d?[./-] ?(?:\d\d?|\w{3})[./-] ?\d\d)(?!\d)")
_FIELD = re.compile(r"\s*\*{0,2}((?:[^\W\d][^\s:：*,]{0,24}\s{0,8}){1,3}+)\*{0,2}[:：](?!//)\*{0,2}\s*(.*)")
_ROW = re.compile(r"\A\| ([^|]+) \| (.*) \|\s*\Z")  # a field, where the header was a table
# What follows an address when a program has run the other mail, or its next field, onto the same line.
_RUN_ON = re.compile(r"@[\w.-]+ ?[>\]][^:：.?!]{0,30}(?<!\d)[:：]")
_ENDS_IN_SENDER = re.compile(r"\w@\S+(?: \S+){0,3}$")
_AROUND_SENDER = re.compile(r"((?:[^\s<]+ ){1,7})<[^\s<>@]+@[\w.-]+>,?(?: \S+){0,3} ?[:：]")
_SENTENCE_END = re.compile(r"[?!]$|\w{5}\.$")
_DASHES = r"[-‐—–_=]"
_RULE = re.compile(rf"\s*{_DASHES}{{2,}}+(?:(?P<title>.{{3,200}}?){_DASHES}{{2,}}+(?P<rest>.*))?\s*")
_REPLY_PREFIX = re.compile(r"(?:\w{1,12}(?:\[\d+\])? ?[:：] ?)+")
# What programs put beside a bare name. The list is model-labelled.
_WROTE = (
    "wrote|schrieb|schreibt|hat geschrieben|schreef|a écrit|écrit|écrivait|escribió|ha escrito|escreveu"
    "|ha scritto|scrisse|ha escrit|va escriure|a scris|skrev|skreiv|skriver|skrifaði|kirjoitti|kirjutas|rašė|parašė"
    "|rakstīja|írta|napisała?|pisze|napsala?|napísala?|píše|napisala?|je napisa(?:o|la?)|yazdı|yazmış|menulis|đã viết"
    "|написала?|написав|писала?|пишет|пише|написа|напиша|έγραψε|כתבה?|كتبت?|نوشت|ने लिखा|نے لکھا|লিখেছেন|எழுதியது"
)
_WROTE_UNSPACED = "写道|寫道|さんは書きました|님이 작성"
_QUOTING = "Quoting|Zitat von|Citando|Citeren|Citerar|Siterer|Cytowanie|Idézet|Цитирую|كتبت?"
_VERB = rf" (?:{_WROTE})(?:[(/]\w{{1,2}}\)?)?| ?(?:{_WROTE_UNSPACED})"  # with any second gender: napisał(a)
_BARE = re.compile(rf"(?:(.+?)(?:{_VERB})|(?:{_QUOTING}) (.+?))\s?[:：]")
_CITED = re.compile(r"""\s*["“„«‘「]""")
_FIRST_PERSON = {"I", "We", "Ich", "Wir", "Ik", "Je", "On", "Jag", "Jeg", "Vi", "Ég", "Saya", "Tôi", "Я", "我", "אני"}
_PARTICLES = {"van", "von", "de", "der", "den", "da", "di", "del", "la", "le", "bin", "al"}
_NAME_AND_VERB = re.compile(r"(?:[A-Z][\w.'’-]* ){2,3}(?:\S+ ){0,2}\S*[:：]|.*\bwrites:|(?:Quoting|Excerpts from) .*:")


class Envelope(NamedTuple):
    """What a mail's own headers say, to check its text against."""

    subject: str = ""
    names: frozenset[str] = frozenset()  # the words in its sender's and recipients' names
    is_reply: bool = False  # or a forward

    @classmethod
    def of(cls, subject: str, people: str, has_parent: bool) -> Envelope:
        prefix = _REPLY_PREFIX.match(subject)
        names = frozenset(filter(str.istitle, re.findall(r"\w\w+", people)))
        return cls(subject[prefix.end() if prefix else 0 :].strip(), names, has_parent or bool(prefix))

    def is_named_in(self, text: str) -> bool:
        return not self.names.isdisjoint(re.findall(r"\w+", text))


def starts_header(lines: list[str], number: int, mail: Envelope | None) -> bool:
    """Whether another mail's header starts at this line. Outside `mail`, only a date and an address show that."""
    line = lines[number]
    if "@" in line and _RUN_ON.search(line) and is_dated(line):
        return True
    rule = _RULE.fullmatch(line)
    if rule and rule["title"]:  # which may hold the attribution, or have all the fields after it on its line
        if ADDRESS.search(line) and (mail or is_dated(line)):
            return True
        if mail and (mail.is_reply or ":" in rule["rest"]) and is_dated(line):
            return True
    if not rule and not ((":" in line or "：" in line) and _FIELD.match(line)):
        return False
    fields = _fields(lines[number + bool(rule) : number + 30])
    return len(fields) > 1 and _is_header(fields, bool(rule), mail)


def _is_header(fields: dict[str, str], is_ruled: bool, mail: Envelope | None) -> bool:
    values = list(fields.values())
    addresses = [value for value in values if ADDRESS.search(value)]
    has_date = any(map(is_dated, values))
    is_bracketed = any(map(_BRACKETED.search, addresses))
    has_sender = len(addresses) > 1 or values[0] in addresses or is_bracketed
    # People note a contact and a deadline too, in fewer fields than a program writes.
    fewest = 2 if is_bracketed or is_ruled or "from" in fields else 3
    if not mail:
        return len(values) > fewest and has_date and has_sender
    if has_sender and has_date and len(values) >= fewest:
        return True
    is_directory = len(addresses) == len(values)
    if len(values) > 2 and not is_directory and (len(addresses) > 1 or _BRACKETED.search(values[0])):
        return True
    if "from" in fields and ("subject" in fields or ("to" in fields and has_sender)):
        return True
    has_subject = bool(mail.subject) and any(value.endswith(mail.subject) for value in values[not addresses :])
    if mail.is_reply and (has_subject or is_ruled) and (has_date or addresses or len(values) > 3):
        return True
    # Within a company Outlook gives no addresses: a sender, a date, the recipients and the subject.
    is_from_someone = any(map(mail.is_named_in, values[:3])) or (mail.is_reply and _is_full_name(values[0]))
    is_second_dated = is_dated(values[1]) and not is_dated(values[0])
    return len(values) > 3 - is_ruled and is_second_dated and (is_from_someone or is_ruled)


def attribution_size(lines: list[str], number: int, mail: Envelope | None) -> int:
    """If an attribution or a line such as "Forwarded message:" ends here, how many lines it takes; else 0."""
    line = lines[number].strip()
    has_colon = line.endswith((":", "："))
    if not (has_colon or line.endswith("--") or (line.endswith(">") and line[0].isdigit())):
        return 0
    above = takewhile(_could_introduce, reversed(lines[max(0, number + 1 - _WRAPPED) : number + 1]))
    pieces = list(takewhile(lambda piece: not _SENTENCE_END.search(piece), map(str.strip, above)))
    sentences = [" ".join(reversed(pieces[:size])) for size in range(1, len(pieces) + 1)]
    quotes = is_quoted_below(lines, number)
    for size, sentence in enumerate(sentences, 1):
        if _attributes(sentence, quotes, mail):
            return size
    may_be_a_mail = quotes or (mail and (mail.is_reply or mail.is_named_in(line) or "@" in line))
    if may_be_a_mail and is_bare_attribution(lines, number):
        return 1
    if not (pieces and quotes and has_colon):
        return 0
    # Above a quotation, less will do.
    if ADDRESS.search(line) or _CLOCK.search(line) or _DATE.search(line) or _NAME_AND_VERB.fullmatch(line):
        return 1
    is_forward = quotes_header(lines[number + 1 : number + 12])
    return int(line.count(" ") < 5 and bool(is_forward or (mail and mail.is_named_in(line.partition(" ")[0]))))


def is_bare_attribution(lines: list[str], number: int) -> bool:
    """Whether this line is only someone's name and "wrote:", in any language. Programs add no quotation marks below.

    >>> [is_bare_attribution([line], 0) for line in ("Eva de Wit schreef:", "My aunt wrote:", "Also wrote:")]
    [True, False, False]
    """
    line = lines[number].strip()
    if not (len(line) < _LONGEST_BARE and line.endswith((":", "：")) and (found := _BARE.fullmatch(line))):
        return False
    words = [word for word in (found[1] or found[2]).replace('"', "").split() if word not in _PARTICLES]
    if not (0 < len(words) < 5 and _FIRST_PERSON.isdisjoint(words)) or _CITED.match(_line_below(lines, number)):
        return False
    if any(word[0].islower() and not ADDRESS.search(word) for word in words):
        return False
    return "@" in line or _is_full_name(found[1] or "") or any(map(is_name, words))


def quotes_header(lines: list[str]) -> bool:
    """Whether these lines open with a quoted header, as when a mail is forwarded in line."""
    fields = _fields([line.lstrip("> ") for line in lines])
    return len(fields) > 2 and any(map(ADDRESS.search, fields.values()))


def is_quoted_below(lines: list[str], number: int) -> bool:
    return bool(QUOTED.match(_line_below(lines, number)))


def _line_below(lines: list[str], number: int) -> str:
    return next((after for after in lines[number + 1 : number + 9] if after.strip()), "")


def _attributes(sentence: str, quotes: bool, mail: Envelope | None) -> bool:
    has_colon, has_date = sentence.endswith((":", "：")), is_dated(sentence)
    if _BRACKETED.search(sentence) and (has_date or (mail and has_colon and _DATE.search(sentence))):
        return True
    if has_date and has_colon and (quotes or _ENDS_IN_SENDER.search(sentence)):
        return True
    if not (mail or quotes) or " " not in sentence:
        return False
    if mail and (around := _AROUND_SENDER.fullmatch(sentence)) and (mail.is_reply or around[1].istitle()):
        return True
    if mail and has_date and has_colon:
        *before_time, after_time = _CLOCK.split(sentence)
        if mail.is_named_in(after_time) or _is_full_name(after_time):
            return True
        if mail.is_named_in(sentence) and _is_full_name(" ".join(before_time[0].split()[:2])):
            return True
    import quotequail  # type: ignore[import-untyped]

    # It knows the usual wording of some languages. With no number or address, "On …, Sam wrote:" may be the sender's.
    is_known = len(quotequail.quote(sentence, quote_intro_line=True)) > 1
    return is_known and (quotes or "," not in sentence or bool(re.search(r"[@\d]", sentence)))


def _fields(lines: list[str]) -> dict[str, str]:
    """The `label: value` lines that these start with. Long values wrap, and HTML may leave a blank between fields."""
    fields: dict[str, str] = {}
    label, others = "", 0
    for line in lines:
        if field := _FIELD.match(_ROW.sub(r"\1: \2", line)):
            label, others = field[1].strip().lower(), 0
            fields.setdefault(label, field[2].strip())
        elif (others := others + 1) == _WRAPPED or (line.strip() and not label):
            break
        elif line.strip() and (not fields[label] or len(fields[label]) > 50 or fields[label].endswith("<")):
            fields[label] = f"{fields[label]} {line}".strip()
        elif line.strip():
            break
        elif label and not fields[label] and len(fields) == 1:
            break  # a sentence that ends in a colon
    return fields


def _is_full_name(text: str) -> bool:
    return sum(map(str.istitle, text.split())) > 1


def is_dated(text: str) -> bool:
    return bool(_CLOCK.search(text) and _DATE.search(text))


def _could_introduce(line: str) -> bool:
    return 0 < len(line.strip()) < _LONGEST and not QUOTED.match(line)
