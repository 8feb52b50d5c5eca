"""In chats: other people's words, the apps' own, and what each message answers."""

import json
import sqlite3
import tarfile
import zipfile
from contextlib import ExitStack, closing
from xml.sax.saxutils import quoteattr

import pytest

from swiftish.archives import importing, sources
from swiftish.archives.writers import Participants
from swiftish.text.tokens import GAP

LONG = "The harbour is closed all of next week while they dredge the channel"


def sms(*said):
    """Of (writer, text) pairs, a minute apart, and newest first."""
    rows = [
        f'<sms address="1" date="{1709632800 + 60 * minute}000" type="{1 + (writer == "Jo")}" body={quoteattr(text)}/>'
        for minute, (writer, text) in enumerate(said)
    ]
    return "<smses>\n" + "\n".join(reversed(rows)) + "\n</smses>\n"


def android(*said):
    return "".join(f"25/03/2024, 21:{minute:02} - {writer}: {text}\n" for minute, (writer, text) in enumerate(said))


def ios(*said):
    return "".join(f"[25/03/2024, 21:{minute:02}:00] {writer}: {text}\n" for minute, (writer, text) in enumerate(said))


def telegram(*said):
    messages = [
        {"id": n, "type": "message", "date_unixtime": str(1709632800 + n), "from": writer}
        | {"text" if isinstance(text, str) else "rich_message": text}
        for n, (writer, text) in enumerate(said)
    ]
    return json.dumps({"id": 1, "messages": messages})


every_chat = pytest.mark.parametrize("chat", [sms, android, ios, telegram])


@pytest.fixture
def read(save):
    """Jo's messages in a file, before masking."""

    def run(content, name="archive"):
        with ExitStack() as cleanup:
            (source,) = sources.find([save(name, content)], cleanup)
            found = importing.survey(source, Participants(), lambda size: None)
            for people in found.participants.values():
                people.identify(["Jo", "Jo Vale"])
            return list(importing.own_messages(found, None, lambda size: None))

    return run


@pytest.fixture
def texts(read):
    return lambda content: [" ".join(message.text.split()) for message in read(content)]


@pytest.mark.parametrize(
    "reaction",
    [
        "A adoré «\xa0The gulls are back\xa0»",
        "„The gulls are back“ gefällt mir",
        "Vond ‘The gulls are back’ leuk",
        "Ha reaccionado con un signo de interrogación a “The gulls are back”",
        "Le dio risa “The gulls are…”",
        "“The gulls are back”にいいねと応答",
        "Поставил(а) отметку «Нравится» к «The gulls are back»",
        "\u200a\u200b👍\u200b tepkisi: “\u200aA message that is gone\u200a”\u200a",
        "Removed a like from “A message that is gone”",
        "Loved an image",
    ],
)
def test_a_reaction_in_any_language(texts, reaction):
    assert texts(sms(("Sam", "The gulls are back"), ("Jo", reaction), ("Jo", "so they are"))) == ["so they are"]


def test_a_reaction_shows_the_wording_of_the_next(texts):
    assert texts(sms(("Sam", "ok"), ("Jo", "Piace “ok”"), ("Jo", "Piace “A message that is gone”"))) == []


@every_chat
@pytest.mark.parametrize(
    "own",
    [
        "I loved “The Riddle of the Sands”",
        'just say "ok"',
        "what do you mean by “ok”?",
        "see you at the pier",
        "10:30 - Dentist: bring the card",
        "times [all approximate] Kim: 10:30",
        "From: Dover\nTo: Calais\nat 10:30 with kim@example.org",
        "I <3 you, and 2 < 3 > 1",
        "fine <grin>",
        "you did say “ok” last time",
        "9:14 Update: the pump runs again",
        "10:30 Kim: the budget",
        "John 3:16: the one on the banner",
        "9:14 Dover: change trains\n9:52 Canterbury: walk",
        "Dover 9:14\nDeal 9:26\nso be early",
        "9:00 Welcome: Kim\n9:10 Budget: Sam",
        "it's the gulls' fault, and it's theirs alone",
    ],
)
def test_own_words_stay(texts, chat, own):
    assert texts(chat(("Sam", "ok"), ("Sam", "see you at the pier"), ("Jo", own))) == [" ".join(own.split())]


@every_chat
def test_forwards_and_quotations_of_what_was_received(texts, chat):
    said = [("Jo", "The tide turns at four, so be quick about it"), ("Sam", LONG), ("Jo", LONG)]
    said += [("Jo", f"look\n{LONG}"), ("Jo", 'he says "closed all of next week" again'), ("Sam", said[0][1])]
    assert texts(chat(*said)) == [said[0][1], "look", f"he says {GAP} again"]


@every_chat
@pytest.mark.parametrize(
    "pasted",
    [
        "[24/03, 21:14] Kim: theirs\n[24/03, 21:15] Kim Lee: theirs\nand theirs",
        "[9:14 PM, 3/24/2024] +44 20 7946 0000: theirs",
        "[24.3., 21.14] Ким: theirs\n\nstill theirs\n[24.3., 21.15] Ким: theirs",
        "[24/03,\xa021:14]\xa0Kim:\xa0theirs",
        "[3/24 下午9:14] 小明: theirs",
        "Kim Lee, [24.03.2024 21:14]\ntheirs",
        "Kim — Yesterday at 9:14 PM\ntheirs",
        "Kim Lee  [9:14 PM]\ntheirs",
        "21:14 <kim> theirs",
        "21:14:07 From Kim Lee to Everyone:\n\ttheirs",
        "> theirs",
        "21:14 Kim: theirs\n21:15 Lee: theirs",
        "Kim (21:14): theirs\nLee (21:16): theirs",
        "21:14\tKim\ttheirs\n21:15\tLee\ttheirs",
        "[21:14] Kim Lee\ntheirs\n[21:16] Sam Roe\ntheirs\nand theirs",
        "Kim Lee\n  9:14 PM\ntheirs\nSam\n  9:15 PM\ntheirs",
        "(21:14:07) Kim: theirs",
        "Mar 24, 2024 9:14 PM Kim: theirs",
        "[24/03 21h14] Kim: theirs",
        "[24/03, 21:14] 07700 900123: theirs",
        "[3/24 21:14] 小明：theirs",
        "[Kim] [오후 9:14] theirs",
        "<kim> theirs\n<lee> theirs",
        "21:14 Kim: theirs",
        "Kim Lee (9:14 PM): theirs",
        "Kim schrieb:\ntheirs",
    ],
)
def test_a_chat_pasted_into_a_message(texts, chat, pasted):
    assert texts(chat(("Jo", f"look\n{pasted}\n\nwhat now"), ("Jo", pasted))) == ["look what now"]


def test_a_chat_pasted_into_a_mail(texts, mail):
    assert texts(mail("look\n\n[24/03, 21:14] Kim: theirs\n[24/03, 21:15] Kim: theirs\n\nwhat now")) == [
        "look what now"
    ]


@pytest.mark.parametrize(
    "line",
    [
        "10:0{n}:00 Von {name} an Alle:\n\tsee you\n\tat the pier\n\tat noon",
        "2024-03-05 10:0{n}:00 From {name} to Everyone:\n\tsee you",
        "10:0{n}:00\t From  {name} : see you",
        "10:0{n}:00 De {name} à Tout le monde : see you",
        "00:0{n}:00\t{name}:\tsee you",
        "00:0{n}:00.000 --> 00:0{n}:05.000\n{name}: see you\n",
    ],
)
def test_a_meetings_chat_is_refused(refusal, line):
    assert "is a chat" in refusal("".join(line.format(n=n, name=name) + "\n" for n, name in enumerate(["Sam", "Jo"])))


@pytest.mark.parametrize(
    ("chat", "said", "typed"),
    [
        (android, "on my way <Pesan ini diedit>", ["on my way"]),
        (android, "on my way <Сообщение изменено>", ["on my way"]),
        (android, "on my way <このメッセージは編集されました>", ["on my way"]),
        (android, "<Medya dahil edilmedi>", []),
        (ios, "the view \u200egörüntü dahil edilmedi", ["the view"]),
        (ios, "the view \u200e画像は含まれていません \u200e<編集済み>", ["the view"]),
        (ios, "tides.pdf • \u200e3 strony \u200edokument pominięty", []),
        (ios, "the tides tides.pdf • \u200e3 Seiten \u200e<Anhang: 00000012-tides.pdf>", []),
        (ios, "\u200eAppel vocal. \u200e12 min", []),
        (ios, "\u200eLlamada perdida, \u200eToca para volver a llamar", []),
        (ios, "\u200eBu mesajı sildiniz.", []),
        (ios, "\u200eАНКЕТА:\nNoon?\n\u200eВАРИАНТ: yes (2 голоса)", []),
        (android, "DOC-20240325-WA0002. (Datei angehängt)", []),
        (ios, "\u200eSe activaron los mensajes temporales. Desaparecerán a los 7 días, salvo que se conserven.", []),
        (ios, "\u200eNo idea, shall we try?", ["No idea, shall we try?"]),
    ],
)
def test_what_whatsapp_adds(texts, chat, said, typed):
    assert texts(chat(("Sam", "hello"), ("Jo", said))) == typed


def test_telegrams_rich_messages(read):
    def plain(text):
        return {"type": "plain", "text": text}

    spans = [plain("take the "), {"type": "bold", "text": plain("early")}, {"type": "empty"}, plain(" boat")]
    blocks = [
        {"type": "heading", "text": plain("Plans")},
        {"type": "paragraph", "text": {"type": "concat", "text": spans}},
        {"type": "quote", "text": plain("theirs")},
        {"type": "divider"},
        {"type": "list", "items": [{"text": plain("rope")}, {"blocks": [{"type": "code", "text": plain("ls")}]}]},
        {"type": "table", "rows": [{"cells": [{"text": plain("berth")}, {}, {"text": plain("nine")}]}]},
        {"type": "photo", "caption": {"text": plain("the view"), "credit": plain("theirs")}},
    ]
    (message,) = read(telegram(("Jo", {"blocks": blocks})))
    assert message.text.split("\n") == ["Plans", "take the early boat", GAP, "rope", GAP, "berth nine", "the view"]


@pytest.fixture
def messages_app(tmp_path):
    """An open chat.db, whose rows are only in its log."""
    (tmp_path / "Messages").mkdir()
    with closing(sqlite3.connect(tmp_path / "Messages/chat.db", isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("CREATE TABLE message (text, is_from_me, is_auto_reply, balloon_bundle_id)")
        rows = [("mine", 1, 0, None), ("At the wheel", 1, 1, None), ("Your move", 1, 0, "a.game"), ("\ufffd", 1, 0, "")]
        database.executemany("INSERT INTO message VALUES (?, ?, ?, ?)", rows)
        yield [tmp_path / "Messages/chat.db", tmp_path / "Messages/chat.db-wal"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_packed_database_with_its_log(would_learn, messages_app, tmp_path, order):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped, tarfile.open(tmp_path / "a.tgz", "w:gz") as tarred:
        for file in messages_app[::order]:
            zipped.write(file, f"Messages/{file.name}")
            tarred.add(file, f"Messages/{file.name}")
    assert would_learn(tmp_path / "a.zip") == would_learn(tmp_path / "a.tgz") == ["mine"]


@every_chat
def test_a_message_answers_the_two_before_it(read, chat):
    first, second = read(chat(("Sam", "hello"), ("Sam", "which berth?"), ("Jo", "wait"), ("Jo", "nine")))
    assert (first.answers, second.answers) == ("hello\nwhich berth?", "which berth?\nwait")


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("text/plain", "nine\n\n> which berth?"),
        ("text/html", "nine<blockquote>which <b>berth?</b></blockquote>"),
        ("text/html", "nine<div id='appendonsend'></div><p>which berth?</p>"),
    ],
)
def test_a_mail_answers_its_subject_and_what_it_quotes(read, mail, kind, body):
    (message,) = read(mail(body, Content_Type=kind))
    assert message.text == "nine"
    assert "plans" in message.answers
    assert "which berth?" in message.answers


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("a.md", "## Berths\n\nnine"),
        ("a.md", "Berths\n======\n\n- the first one\n- the second one\n- nine"),
        ("a.md", "Berths:\n\n1. one\n2. two\n3. nine"),
        ("a.txt", "Berths:\none\ntwo\nnine"),
        ("a.txt", "the plan for today\nBerths\n1. the first one\n2. nine"),
        ("a.txt", "Boat\tBerths\nGull\tone\nTern\tnine"),
    ],
)
def test_a_value_answers_its_label(read, name, note):
    last = read(note, name)[-1]
    assert last.text.endswith("nine")
    assert "Berths" in last.answers


def test_a_row_of_a_mails_table_is_one_line(read, mail):
    table = "<table><tr><td>Berth</td><td>nine</td></tr><tr><td>Boat</td><td>Tern</td></tr></table>"
    assert read(mail(table, Content_Type="text/html"))[0].text == "Berth nine\nBoat Tern"


@every_chat
@pytest.mark.parametrize("lead", ["Fwd:", "Sam says:", "look\n"])
def test_a_short_forward_behind_a_few_words(texts, chat, lead):
    theirs = "The harbour is closed next week, sorry"
    assert texts(chat(("Sam", theirs), ("Jo", f"{lead} {theirs}".replace("\n ", "\n")))) == [lead.strip()]


@pytest.mark.parametrize(
    "pasted",
    [
        "[24/03, 21:14] Kim: theirs",
        "3/24/24, 9:14 PM - Kim: theirs",
        "2024-03-24 21:14:07 Kim: theirs",
        "[21:14] Kim: theirs",
        "9:14 PM - Oluwaseun Roe: theirs",
        "21:15:07 Kim: theirs",
        "Kim Lee, [24.03.2024 21:14]\ntheirs\n",
        "21:14 Kim: theirs\n21:15 Lee: theirs",
        "Kim — 21:14\ntheirs\n\nLee — 21:16\ntheirs\n",
    ],
)
def test_a_chat_pasted_into_a_note(texts, pasted):
    assert texts("look\n" * 50 + f"{pasted}\nwhat now") == ["look"] * 50 + ["what now"]


@every_chat
def test_a_message_answers_all_since_the_users_last(read, chat):
    said = [("Sam", "which berth?"), ("Sam", "the guests' one"), ("Sam", "thanks"), ("Jo", "nine")]
    assert "which berth?" in read(chat(*said))[0].answers


def test_a_telegram_reply_answers_its_parent(read):
    export = json.loads(telegram(("Sam", "which berth?"), *[("Sam", "hm")] * 9, ("Jo", "nine")))
    export["messages"][-1]["reply_to_message_id"] = 0
    assert "which berth?" in read(json.dumps(export))[0].answers


@pytest.mark.parametrize("order", [1, -1])
def test_a_mail_that_quotes_nothing_answers_its_parent(read, mail, order):
    box = [mail("which berth?", "sam@example.org", Message_ID="<1@x>"), mail("nine", In_Reply_To="<1@x> (Sam's)")]
    assert "which berth?" in read("".join(box[::order]))[0].answers


def test_a_mail_answers_a_question_far_down_its_quotation(read, mail):
    assert "which berth?" in read(mail("nine\n\n" + f"> {LONG}\n" * 30 + "> which berth?"))[0].answers
