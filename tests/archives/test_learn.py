import io
import json
import sys

import pytest

from swiftish.archives.readers import text
from swiftish.personal.profile import Profile
from swiftish.personal.transfer import export


def chat(*lines, day="3/25/24"):
    return "".join(f"{day}, 21:05 - {line}\n" for line in lines)


@pytest.fixture
def typing(monkeypatch):
    """Be a terminal at which these answers are typed."""

    def answer(keys):
        monkeypatch.setattr(sys, "stdin", io.StringIO(keys))
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True, raising=False)
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    return answer


def test_several_writers_fail_with_their_names(refusal):
    both = chat("Jo: mine", "Sam: theirs")
    assert '"Jo" (1), "Sam" (1)' in refusal(both)
    assert "nobody is called Joe" in refusal(both, "--me", "Joe")


def test_a_sole_writer_is_not_taken_for_the_user(refusal, learn, save, typing):
    unanswered = chat("Sam: are you there", "Sam: hello")
    assert 'add --me with one of: "Sam" (2)' in refusal(unanswered)
    typing("\n0\n")
    assert learn(save("a.txt", unanswered), "--dry-run").out == ""
    typing("1\n")
    assert learn("a.txt", "--dry-run").out == "are you there\nhello\n"


def test_me_can_be_repeated(would_learn):
    assert would_learn(chat("Jo: one", "Sam: no", "Zoë: two"), "--me", "JO", "--me", "zoe") == ["one", "two"]


def test_one_question_proposes_the_writer_in_every_chat(learn, save, typing):
    save("chats/a.txt", chat("Sam: theirs", "Sam: again", "Sam: more", "Jo: one"))
    save("chats/b.txt", chat("Kim: theirs", "Jo: two"))
    typing("\n")
    result = learn("chats", "--dry-run")
    assert result.out == "one\ntwo\n"
    assert result.err.count("Which of these") == 1


def test_with_no_likely_writer_enter_chooses_nobody(learn, save, typing):
    typing("\n7\n2\n")
    assert learn(save("a.txt", chat("Sam: theirs", "Jo: mine")), "--dry-run").out == "mine\n"


def test_the_person_a_chat_is_named_after_is_not_the_user(learn, save):
    assert learn(save("WhatsApp Chat with Sam.txt", chat("Sam: theirs")), "--dry-run").failed


def test_a_dry_run_masks_and_writes_nothing(would_learn, home):
    assert "example.org" not in would_learn("write to sam@example.org today\n")[0]
    assert not home.exists()


def test_a_newer_export_adds_only_what_is_new(learn, save, home):
    first = learn(save("old.txt", chat("Jo: ok", "Jo: ok", "Sam: theirs", day="01/02/2024")), "--me", "Jo").out
    assert "Learned 2 messages" in first
    assert "1 message: by other people" in first
    assert str(home) in first
    # Only the newer export shows that the month comes first.
    newer = chat("Jo: ok", "Jo: ok", day="01/02/2024") + chat("Jo: ok", day="01/25/2024")
    second = learn(save("new.txt", newer), "--me", "Jo").out
    assert "Learned 1 message " in second
    assert "2 messages: already learned" in second


def test_a_bad_file_is_not_half_imported_and_spares_the_others(learn, save):
    whole = '<smses><sms date="1" type="2" body="first" /><sms date="2" type="2" body="second" /></smses>'
    result = learn(save("cut.xml", whole[:-20]), save("notes.txt", "a note"))
    assert result.failed
    assert "Learned 1 message " in result.out
    assert "Learned 2 messages" in learn(save("whole.xml", whole)).out


def test_ctrl_c_keeps_whole_files_only(learn, save, monkeypatch):
    files = save("a.txt", "one\ntwo"), save("b.txt", "three\nstop")
    read = text.messages

    def interrupted(*arguments):
        for message in read(*arguments):
            if message.text == "stop":
                raise KeyboardInterrupt
            yield message

    with monkeypatch.context() as patch:
        patch.setattr(text, "messages", interrupted)
        assert learn(*files).failed
    again = learn(*files).out
    assert "Learned 2 messages" in again
    assert "2 messages: already learned" in again


def test_its_own_export(learn, save, would_learn, refusal, home, monkeypatch, tmp_path):
    learn(save("a.txt", chat("Jo: early", day="3/25/20") + chat("Jo: late")), "--me", "Jo")
    with Profile(home) as profile:
        lines = "\n".join(export(profile.store))
    assert would_learn(lines, "--since", "2024") == ["late"]
    assert "cut short" in refusal(lines[:-5])
    monkeypatch.setenv("SWIFTISH_HOME", str(tmp_path / "other"))
    assert "Learned 2 messages" in learn(save("export.jsonl", lines)).out
    assert "2 messages: already learned" in learn("a.txt", "--me", "Jo").out


@pytest.mark.parametrize(("title", "indent"), [("", None), ("", 2), ("my backup\n\n", None)])
def test_an_export_that_was_sorted_spread_out_or_given_a_title(learn, save, would_learn, home, title, indent):
    learn(save("a.txt", "one\ntwo"))
    with Profile(home) as profile:
        header, *rows = map(json.loads, export(profile.store))
    day = {"keys": 1, "characters": 1, "words": 1, "first": 0, "top3": 0}
    header["days"] = {f"{year}-01-01": day for year in range(1000, 2000)}
    values = [json.dumps(value, sort_keys=True, indent=indent) for value in (header, *rows)]
    assert would_learn(title + "\n".join(values)) == ["one", "two"]


def test_a_missing_model_does_not_hide_the_summary(learn, save):
    save("profile/settings.toml", 'model = "absent"\n')
    result = learn(save("a.txt", "a note"))
    assert result.failed
    assert "Learned 1 message " in result.out
    assert "absent" in result.err
