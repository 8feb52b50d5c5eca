from hypothesis import given
from hypothesis import strategies as st

from swiftish.text import numbering

CHUNKS = st.text("ab\0é", min_size=1, max_size=3) | st.integers(6, 18).map(lambda length: "x" * length) | st.text()
TEXTS = st.lists(st.lists(CHUNKS).map(" ".join))


@given(TEXTS, TEXTS)
def test_numbers_stand_for_the_chunks_however_small_the_table(monkeypatch, first, second):
    monkeypatch.setattr(numbering, "_SLOT_BITS", 2)
    monkeypatch.setattr(numbering, "_TEXTS_AT_ONCE", 2)
    table = numbering.Numbering()
    for texts in first, second, first:
        found = [table.chunks[number] for numbers in table.numbers(texts) for number in numbers]
        assert found == [chunk.decode() for text in texts for chunk in (*text.encode().split(), b"")]
    assert len(set(table.chunks)) == len(table.chunks)
