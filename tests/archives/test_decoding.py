import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.archives import decode
from swiftish.archives.edited import EditedFile
from swiftish.errors import SwiftishError

TEXTS = ["Die Fähre kommt später", "one café", "Паром опять опоздал", "船はまた遅れた", "on my way 🙂"]


@given(st.sampled_from(TEXTS), st.integers(0, 30), st.integers(0x80, 0xFF), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_a_stray_byte_spoils_nothing_around_it(text, place, stray, encoding):
    before, after = text[:place], text[place:]
    decoded = decode(before.encode(encoding) + bytes([stray]) + after.encode())
    assert decoded == before + bytes([stray]).decode("cp1252", "ignore") + after


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("See you at the café, it’s on the corner\r\n", name) for name in ("utf-8-sig", "utf-16", "utf-16-le")),
        ("See you at the café, it’s on the corner\r\n", "cp1252"),
        ("Паром опять опоздал, и мы пошли вдоль берега пешком", "cp1251"),
        ("船はまた遅れたので、私たちは港まで歩きました。", "shift_jis"),
        ("渡轮又晚点了，所以我们沿着港口走了一会儿。", "gb18030"),
    ],
)
def test_other_encodings_are_not_taken_for_damaged_utf_8(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_declared_encoding_wins():
    assert decode("Ã©".encode("latin-1"), "latin-1") == "Ã©"


@pytest.mark.parametrize("text", TEXTS)
def test_learn_reads_past_a_stray_byte(would_learn, text):
    assert would_learn(text.encode() + b"\nthat\x92s all") == [text, "that’s all"]


@pytest.mark.parametrize("command", [("score",), ("ngram", "tokenize")])
def test_other_commands_read_past_a_stray_byte(swiftish, command):
    assert "fähre".encode() in swiftish(*command, stdin="die fähre\nthat".encode() + b"\x92s all\n").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("text", TEXTS)
def test_the_editor_names_a_stray_byte(save, text, encoding):
    with pytest.raises(SwiftishError, match="UTF-8 but for a stray byte, 0x92, in line 2"):
        EditedFile(save("note.txt", text.encode(encoding) + b"\nthat\x92s all"))


@pytest.mark.parametrize("declaration", [b"", b"<?xml version='1.0' encoding='UTF-8'?>\n"])
def test_a_stray_byte_among_a_backups_first_plain_messages(would_learn, declaration):
    bodies = [b"that\x92s all", *[b"plain words " * 9] * 400, "Fähre".encode()]
    rows = b"".join(b'<sms type="2" date="%d" body="%b"/>\n' % row for row in enumerate(bodies, 1))
    learned = would_learn(declaration + b"<smses>\n" + rows + b"</smses>\n")
    assert (learned[0], learned[-1]) == ("that’s all", "Fähre")
