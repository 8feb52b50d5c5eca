import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.wrap.keys import IDLE, OTHER, REPORT, Decoder

PIECES = [
    b"\x1b",
    b"[",
    b"O",
    b"]",
    b"\x1b[200~",
    b"\x1b[201~",
    b"\x1b[M",
    b"\x1b[<",
    b"1",
    b";",
    b"u",
    b"M",
    b"\x1b\\",
]


def names(*reads):
    decoder = Decoder()
    keys = [key for second, data in enumerate(reads) for key in decoder.feed(data, second)]
    return [key.name for key in keys + decoder.flush(len(reads))]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4) | st.text(max_size=6).map(str.encode))))
def test_no_byte_is_lost_or_moved(reads):
    decoder, reads = Decoder(), [b"".join(pieces) for pieces in reads]
    keys = [key for second, data in enumerate(reads) for key in decoder.feed(data, second)]
    assert b"".join(key.data for key in keys) + decoder.unfinished == b"".join(reads)


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("f1", [b"\x1bOP", b"\x1b[11~", b"\x1b[P", b"\x1b[[A", b"\x1b[1;129P"]),
        ("f3", [b"\x1bOR", b"\x1b[13~"]),
        (" ", [b" ", b"\x1b[32u", b"\x1b[32;;32u"]),
        ("A", [b"A", b"\x1b[97;2u", b"\x1b[27;2;65~"]),
        ("é", ["é".encode()]),
        ("backspace", [b"\x7f", b"\b", b"\x1b[127u"]),
        ("enter", [b"\r", b"\x1b[13u", b"\x1b\r"]),
        ("escape", [b"\x1b", b"\x1b[27u"]),
        ("ctrl+c", [b"\x03", b"\x1b[99;5u", b"\x1b[27;5;99~"]),
        (IDLE, [b"\x1b[97;1:3u", b"\x1b[57441;2u", b"\x1b[<35;4;4M", b"\x1b[<64;4;4M"]),
        (OTHER, [b"\x1b[<0;4;4M", b"\x1b[M \xa0!", b"\xff"]),
        (REPORT, [b"\x1b[3;4R", b"\x1b[I", b"\x1b[?1u", b"\x1b[?62;c", b"\x1b]11;rgb:0/0/0\x07", b"\x1bP>|x\x1b\\"]),
    ],
)
def test_a_key_however_it_is_spelled_or_split(name, spellings):
    for data in spellings:
        for cut in range(len(data)):
            assert names(data[:cut], data[cut:]) == [name], (data, cut)


def test_a_paste_is_not_typing_with_or_without_brackets():
    assert names(b"\x1b[200~a", b"b\x1b[20", b"1~c") == [OTHER, OTHER, OTHER, "c"]
    assert names(b"teh dog\r", b"ab") == [OTHER, "a", "b"]
