import json
import sqlite3
from contextlib import closing

import pytest


def backup(*rows, top=""):
    return f"<?xml version='1.0' encoding='UTF-8'?>\n{top}<smses count='99'>\n" + "\n".join(rows) + "\n</smses>\n"


def sms(body, box=2):
    return f'<sms address="1" date="1709632800000" type="{box}" body="{body}" />'


def test_sms_and_mms(would_learn):
    mms = (
        '<mms date="1709632800000" msg_box="{}"><parts><part ct="application/smil" text="&lt;smil/&gt;" />'
        '<part ct="image/png" text="null" data="AAAA" /><part ct="text/plain" text="{}" /></parts>'
        '<addrs><addr type="137" /></addrs></mms>'
    )
    rows = [sms("a &amp; b &#55357;&#56838;"), sms("theirs", 1), sms("draft", 3), sms("null"), sms("x &#0;&#55357;y")]
    archive = backup(*rows, mms.format(2, "my photo"), mms.format(1, "their photo"))
    assert would_learn(archive) == ["a & b 😆", "x y", "my photo"]


def test_declared_entities_never_expand(learn, save):
    secret = save("secret", "hidden")
    top = f'<!DOCTYPE smses [<!ENTITY a "grown"><!ENTITY b SYSTEM "{secret.as_uri()}">]>'
    result = learn(save("sms.xml", backup(sms("&a;"), sms("&b;"), sms("fine"), top=top)), "--dry-run")
    assert result.out == "fine\n"
    assert "2 messages: damaged" in result.err


def test_an_unclosed_backup_is_refused(refusal):
    assert "cut short" in refusal(backup(sms("one"), sms("two"))[:-15])


@pytest.mark.parametrize(
    "stamp",
    [
        "3/25/24, 21:05 - ",
        "3/25/24, 9:05\u202fPM - ",
        "25/03/2024, 9:05 p.\xa0m. - ",
        "25.03.24, 21:05 - ",
        "25.03.24, 9:05 nachm. - ",
        "25-03-2024 21:05 - ",
        "25/03/2024 à 21:05 - ",
        "25.3.2024 klo 21.05 - ",
        "2024-03-25, 9:05 p.m. - ",
        "2024/3/25 下午9:05 - ",
        "2024. 3. 25. 오후 9:05 - ",
        "\u200f٢٥\u200f/٣\u200f/٢٠٢٤، ٩:٠٥ م - ",
        "\u200e[25.03.24, 21:05:07] ",
        "[3/25/24, 9:05:07\u202fPM] ",
    ],
)
def test_whatsapp_dates_in_each_locale(would_learn, stamp):
    chat = f"{stamp}Sam joined\n{stamp}Jo: two\nlines\n{stamp}Sam: theirs\n{stamp}Jo: <Media omitted>\n"
    assert would_learn(chat, "--me", "jo", "--since", "2024-03-25 21:05") == ["two lines"]
    assert would_learn(chat, "--me", "jo", "--since", "2024-03-25 21:06") == []


def test_whatsapp_notices_and_placeholders(would_learn):
    said = [
        "\u200eLes messages sont chiffrés.",
        "\u200eappel manqué",
        "You deleted this message",
        "IMG-20240325-WA0001.jpg (file attached)\nthe view",
        "see example.org (my new site)",
        "at noon \u200e<This message was edited>",
    ]
    chat = "".join(f"[25/03/2024, 21:05:07] Jo: {text}\n" for text in said)
    assert [line.split()[-1] for line in would_learn(chat, "--me", "Jo")] == ["view", "site)", "noon"]


def telegram(number, writer, text, **more):
    fields = {"id": number, "type": "message", "date": "2024-03-05T10:00:00", "text": text}
    return fields | {"from": f"Writer {writer}", "from_id": f"user{writer}"} | more


def test_telegram_account(would_learn):
    messages = [
        telegram(1, 7, ["very ", {"type": "bold", "text": "good"}]),
        telegram(2, 8, "theirs"),
        telegram(3, 7, "passed on", forwarded_from="Sam"),
        telegram(4, 7, "", type="service"),
        telegram(5, 7, 5),
    ]
    export = {"personal_information": {"user_id": 7}, "chats": {"list": [{"id": 1, "messages": messages}]}}
    assert would_learn(json.dumps(export)) == ["very good"]


def test_telegram_chat_between_two(would_learn, refusal):
    chat = json.dumps({"type": "personal_chat", "id": 8, "messages": [telegram(1, 7, "mine"), telegram(2, 8, "other")]})
    assert would_learn(chat) == ["mine"]
    assert would_learn(chat, "--me", "Writer 8") == ["other"]
    assert "cut-short" in refusal(chat[:-9])
    assert "nested" in refusal('{"messages": ' + "[" * 100_000)


def test_apple_messages_with_their_log_and_untouched(would_learn, tmp_path):
    long = ("so it goes, " * 25).strip()
    archived = b"\x04\x0bstreamtyped\x84\x08NSString\x01\x94\x84\x01+\x81" + len(long).to_bytes(2, "little")
    path = tmp_path / "Messages" / "chat.db"
    path.parent.mkdir()
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("CREATE TABLE message (guid, text, attributedBody, is_from_me, date, associated_message_type)")
        rows = [
            ("a", "old", None, 1, 100_000_000, 0),
            ("b", "\ufffcmine", None, 1, 731_325_600 * 10**9, 0),
            ("c", "theirs", None, 0, 731_325_600 * 10**9, 0),
            ("d", "Loved “theirs”", None, 1, 731_325_600 * 10**9, 2000),
            ("e", None, archived + long.encode() + b"\x86\x84", 1, 731_325_600 * 10**9, 0),
        ]
        database.executemany("INSERT INTO message VALUES (?, ?, ?, ?, ?, ?)", rows)
        assert would_learn(path, "--since", "2024") == ["mine", long]
    before = path.read_bytes()
    assert would_learn(path) == ["old", "mine", long]
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]


def test_since_refuses_to_guess_which_way_round_dates_are(refusal, would_learn):
    chat = "01/02/2024, 10:00 - Jo: early\n03/04/2024, 10:00 - Jo: late\n"
    assert "day first or month first" in refusal(chat, "--me", "Jo", "--since", "2024-01-15")
    assert would_learn(chat, "--me", "Jo", "--since", "2024") == ["early", "late"]
