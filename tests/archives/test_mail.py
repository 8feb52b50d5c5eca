import io
import re
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.archives import limits
from swiftish.archives.part import Part
from swiftish.archives.readers.replies import without_quotes

SAM = "Sam Roe <sam@example.org>"
ME = "--me", "jo@example.org"


@pytest.mark.parametrize(
    "rest",
    [
        "On Tue, 5 Mar 2024 at 10:00, Sam Roe <\nsam@example.org> wrote:\n\n> their words",
        "On 5 Mar 2024, at 10:00, Sam Roe\n<sam@example.org>\nwrote:\n\ntheir words",
        "Am 05.03.2024 um 10:00 schrieb Sam Roe:\n> their words",
        "Sam Roe <sam@example.org> writes:\n> their words",
        "-----Original Message-----\nFrom: Sam\n\ntheir words",
        "From: Sam Roe\nSent: Tuesday\nTo: Jo\nSubject: plans\n\ntheir words",
        "---------- Forwarded message ---------\ntheir words",
        "Begin forwarded message:\n\ntheir words",
        "Sam Roe\n03/05/2024 10:00 AM\nTo: Jo\n\ntheir words",
        "-- \nJo Vale, keeper of the lighthouse",
        "Sent from my iPhone",
        "Jo Vale\nHead of Ropes\n+44 20 7946 0000",
        "This email and its attachments are confidential.",
        "diff --git a/x b/x\n+code",
    ],
)
def test_only_what_was_typed_is_kept(rest):
    assert without_quotes(f"Hi Sam,\n\nNoon suits me.\n\n{rest}\n") == "Hi Sam,\n\nNoon suits me."


def test_answers_between_quotations_are_kept():
    text = "On 5 Mar 2024, Sam wrote:\n> When?\nAt noon.\n> Where?\nAt the pier."
    assert without_quotes(text).split() == ["At", "noon.", "At", "the", "pier."]


def test_takeout_labels_say_whose_mail_it_is(would_learn, mail):
    box = mail("mine", X_Gmail_Labels="Opened,Sent") + mail("theirs", SAM, X_Gmail_Labels="Inbox,Sent by robots")
    box += mail("unfinished", X_Gmail_Labels="Drafts") + mail("forged", X_Gmail_Labels="Spam")
    assert would_learn(box + mail("meins", X_Gmail_Labels="=?UTF-8?Q?Ge=C3=B6ffnet,Gesendet?=")) == ["mine", "meins"]


def test_mail_both_sent_and_received_is_the_users_only_from_their_own_names(would_learn, mail):
    alias = "Harbour Office <office@example.org>"
    box = mail("one", X_Gmail_Labels="Sent") + mail("two", X_Gmail_Labels="Sent")
    box += mail("alias", alias, X_Gmail_Labels="Sent")
    for body, sender in {"theirs": SAM, "note": alias, "work": "Jo Vale <vale@example.com>"}.items():
        box += mail(body, sender, X_Gmail_Labels="Sent,Inbox")
    assert would_learn(box) == ["one", "two", "alias", "note", "work"]


def test_a_maildirs_sent_folder_names_the_user(would_learn, mail, save, tmp_path):
    for name, text in {
        ".Sent/cur/1:2,S": mail("sent"),
        "cur/2:2,S": mail("received", SAM),
        ".Sent/cur/5:2,S": mail("filed", SAM, Delivered_To="jo@example.org"),
        ".Lists/new/3": mail("posted"),
        ".Drafts/cur/4": mail("unfinished"),
        "dovecot-uidlist": "\n3 V1 N5",
    }.items():
        save(f"Mail/{name}", text.partition("\n")[2])
    assert sorted(would_learn(tmp_path / "Mail")) == ["posted", "sent"]


def test_a_received_mail_is_not_taken_for_the_users(refusal, mail):
    assert "sam@example.org" in refusal(mail("theirs", SAM, Delivered_To="jo@example.org"))
    assert "sam@example.org" in refusal(mail("theirs", SAM))


def test_html_and_attachments(would_learn):
    message = EmailMessage()
    message["From"], message["Subject"] = "jo@example.org", "plans"
    message.set_content("Fish & chips?\nJo of the lighthouse")
    message.add_alternative(
        "<style>p {}</style><div>Fish &amp; <b>chips</b>?</div><div class='gmail_signature'>Jo of the lighthouse</div>"
        "<div class='gmail_quote'>Sam wrote<blockquote>their words</blockquote></div>",
        subtype="html",
    )
    message.add_attachment("attached words", filename="menu.txt")
    message.add_attachment(bytes(3 * limits.BODY), maintype="image", subtype="png")
    assert would_learn(message.as_bytes(), *ME) == ["Fish & chips?"]


@pytest.mark.parametrize("charset", ["iso-8859-1", "utf-8", "no-such-charset"])
def test_charsets_true_and_untrue(would_learn, mail, charset):
    box = mail("Schöne Grüße aus Köln", Content_Type=f"text/plain; charset={charset}")
    assert would_learn(box.encode("latin-1"), *ME) == ["Schöne Grüße aus Köln"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_from_lines_in_a_body(would_learn, mail, encoding, end):
    box = mail("Well.\n\nFrom here on\nNote: it is uphill\n\n>From there too") + mail("second")
    expected = ["Well. From here on Note: it is uphill From there too", "second"]
    assert would_learn(box.replace("\n", end).encode(encoding), *ME) == expected


def test_a_damaged_message_is_skipped_and_counted(learn, save, mail):
    box = mail("first") + "From x Tue Mar 05 10:00:00 2024\n\x01\x02 rubbish\n\n" + mail("last")
    result = learn(save("box", box), "--dry-run", *ME)
    assert result.out == "first\nlast\n"
    assert "1 message: damaged" in result.err


def test_a_mailbox_that_is_cut_short_is_refused(refusal, mail):
    assert "cut short" in refusal(mail("first") + mail("second")[:70])
    assert "cut short" in refusal(mail("first") + mail("--b\n\nhalf", Content_Type="multipart/mixed; boundary=b"))


def test_a_message_over_the_limit_costs_only_itself(would_learn, mail, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE", limits.MB)
    assert would_learn(mail("first") + mail("long line\n" * 300_000) + mail("last"), *ME) == ["first", "last"]


@given(st.lists(st.integers(0, 3000), max_size=8), st.integers(50, 5000))
def test_records_are_the_same_wherever_the_reads_fall(sizes, chunk):
    records = [b"top", *(b"<a>" + b"x" * size for size in sizes)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "MB", chunk)
        assert list(Part("box", io.BytesIO(b"".join(records)).read).records(re.compile(b"<a>"))) == records


def test_an_encoded_text_beside_a_picture_is_read_whole(would_learn):
    mail, text = EmailMessage(), "The ferry leaves at noon. " * 100
    mail["From"], mail["To"], mail["Message-ID"] = "jo@example.org", "sam@example.org", "<1@example.org>"
    mail.add_attachment(bytes(5000), "image", "png", filename="pier.png")
    mail.add_attachment(text, cte="base64", disposition="inline")
    assert would_learn(mail.as_bytes(), "--me", "jo@example.org") == [text.strip()]
