import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.ui.git_message import WIDTH, GitMessage

GIT, LONG = GitMessage("#"), " ".join(["word"] * 20)


@given(st.lists(st.sampled_from(["a", "retry", "#12", "naïve", "done. ", "x" * 30]), min_size=1, max_size=60))
def test_wrapping_keeps_every_word_from_being_taken_for_a_comment(words):
    body = GIT.wrapped("Subject\n\nSee " + " ".join(words), "").split("\n")[2:]
    assert " ".join(body).split() == ["See", *" ".join(words).split()]
    assert not any(row.startswith(("#", " ")) for row in body)
    assert all(len(row.rstrip()) <= WIDTH or "#" in row for row in body)


@pytest.mark.parametrize(("marker", "indent"), [("", ""), ("- ", "  "), ("12. ", "    "), ("> ", "> ")])
def test_an_item_hangs_from_its_marker(marker, indent):
    first, second = GIT.wrapped(f"Subject\n\n{marker}{LONG}", "").split("\n")[2:]
    assert WIDTH - len(" word") < len(first) <= WIDTH
    assert second.startswith(f"{indent}word")


@pytest.mark.parametrize(
    "text",
    [
        f"# a comment first\n\n{LONG}",
        *(f"Subject\n\n{start}{LONG}" for start in ["# ", "    ", "\t", "| ", "```\n", "Reviewed-by: "]),
        f"Subject\n\nhttps://example.org/{'x' * 80}",
        f"Subject\n# {'-' * 24} >8 {'-' * 24}\n+{LONG}",
    ],
)
def test_only_the_bodys_prose_is_wrapped(text):
    assert GIT.wrapped(text, "") == text


def test_a_line_that_was_there_before_stays():
    assert GIT.wrapped(f"New subject\n\n{LONG}", f"Old subject\n\n{LONG}") == f"New subject\n\n{LONG}"
