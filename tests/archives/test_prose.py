import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.archives import paragraphs
from swiftish.text.tokens import GAP

STORY = [
    "The ferry was late again, so we walked along the harbour wall and counted the boats that had come in "
    "overnight. Nobody seemed to mind the rain, least of all the gulls.",
    "When it did arrive there was no room on the lower deck, and we stood at the rail for the whole crossing "
    "with our hoods up and our hands around the paper cups.",
]


@pytest.mark.parametrize("width", [45, 60, 72, 80, 100])
def test_hard_wraps_are_joined(width):
    assert list(paragraphs("\n\n".join(textwrap.fill(text, width) for text in STORY))) == STORY


@pytest.mark.parametrize(
    "lines",
    [
        ["on my way", "did you remember to bring the tickets and the map this time", "ok", "see you at the gate"],
        [f"message number {n} is about the same length as all of the others" for n in range(50)],
        [f"{word} will be at the station a little before the train leaves" for word in ("dad", "mum", "sam", "she")],
        [
            "We should leave before the traffic gets any worse than it is",
            "I can pick you up at the corner if you like.",
        ],
    ],
)
def test_a_message_a_line_stays_that_way(lines):
    assert list(paragraphs("\n".join(lines))) == lines


def test_markdown_gives_only_its_prose():
    page = (
        "---\ntitle: Notes\n---\n# Trip\n\nTake the **early** [train](https://example.org), then run `pack`.\n\n"
        "```sh\nrm -r tent\n```\n\n    indented code\n\n> Someone else said this.\n\n- [x] buy rope\n\n"
        "| a | b |\n|---|---|\n| 1 | 2 |\n"
    )
    assert list(paragraphs(page)) == ["Trip", f"Take the early train, then run {GAP}.", "buy rope"]


@given(st.lists(st.text("abc .", max_size=90), max_size=30), st.sampled_from(["\n", "\r\n", "\r"]))
def test_no_word_is_lost_or_moved(lines, end):
    assert " ".join(paragraphs(end.join(lines))).split() == " ".join(lines).split()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        ("", "no text"),
        ('{"name": "x", "version": 2}', "JSON"),
        ('{"messages": [{"sender_name": "Sam", "content": "hi"}]}', "not a Telegram"),
        ("<?xml version='1.0'?><calls><call/></calls>", "XML"),
        ("<!DOCTYPE html><html><p>hi</p></html>", "web page"),
        ("date,sender,text\n2024-01-01,Sam,hello there\n", "table"),
        ("[10:01] <sam> hello\n[10:02] <jo> hi\n", "chat"),
        ("Sam: hello\nJo: hi\nSam: lunch?\nJo: yes\n", "chat"),
        ("10:01\tSam\thello\n10:02\tJo\thi\n", "chat"),
    ],
)
def test_what_is_not_prose_is_refused(refusal, content, cause):
    assert cause in refusal(content)


def test_dividers_in_notes_are_no_signature(would_learn):
    assert "third thought" in would_learn("first thought\n--\nsecond thought\n--\nthird thought\n")


def test_control_codes_and_markup_stay_text(would_learn):
    (line,) = would_learn("this is [bold]red[/bold] \x1b[31mtext\x07 here\n")
    assert "[bold]red[/bold]" in line
    assert line.isprintable()


@pytest.mark.parametrize(
    "heading",
    [
        "{name} — Today at 10:0{n} AM",
        "{name} — 01/0{n}/2024 1{n}:00",
        "{name} Roe  {n}:00 PM",
        "{name}\n  10:0{n}",
        "{name}, [01.02.2024 10:0{n}]",
        "[10:0{n} AM] {name}",
        "May 17, 2022  5:2{n}:42 PM\n{name}",
    ],
)
def test_a_pasted_chat_is_refused(refusal, heading):
    turns = (heading.format(name=name, n=n) for n, name in enumerate(["Sam", "Jo", "Sam"], 1))
    assert "is a chat" in refusal("".join(f"{turn}\nsee you at the pier\n\n" for turn in turns))


@pytest.mark.parametrize(
    "headings",
    [
        ["Monday 22:00", "Tuesday 22:05", "Monday 22:00", "Tuesday 22:10"],
        ["Standup 9:30", "Review 14:00", "Standup 9:30", "Review 14:00"],
        ["Welcome 9:00", "Budget 9:10", "Hiring 9:20", "Close 9:30"],
        [f"May {day}, 2022 5:2{day} PM\n{title}" for day, title in enumerate(["Home", "Work"] * 2, 1)],
        [f"{name}, {day}.5.2024, 22:00" for day, name in enumerate(["Montag", "Dienstag"] * 2, 1)],
    ],
)
def test_diaries_and_agendas_are_no_chat(would_learn, headings):
    entry = "We walked down to the pier."
    assert " ".join(would_learn("".join(f"{heading}\n{entry}\n\n" for heading in headings))).count(entry) == 4


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_password_on_the_line_below_is_masked(would_learn, gap):
    assert would_learn(f"Password:{gap}marigold\nsee you (:\nTo do:") == [f"Password: {GAP}", "see you (:", "To do:"]
