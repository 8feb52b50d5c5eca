import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.text.secrets import mask
from swiftish.text.tokens import GAP


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my password is ottersong", "my password is _"),
        ("Password:ottersong", "Password:_"),
        ("awww.cute see www.cute", "awww.cute see _"),
        ("PASSWORD\nottersong", "PASSWORD\n_"),
        ("password:\n  ottersong\nthanks", "password:\n  _\nthanks"),
        ('the password for the guest wifi is "otter song"', "the password for the guest wifi is _"),
        ("I changed the password to ottersong", "I changed the password to _"),
        ("the password is probably otter song lamp, ok", "the password is _ ok"),
        ("ottersong is the wifi password", "_ is the wifi password"),
        ("4821 is my PIN", "_ is my PIN"),
        ("the code for the front door is 482 113", "the code for the front door is _"),
        ("recovery code: wxyz-abcd", "recovery code: _"),
        ("use sk-proj-abcdefghijklmnop or ABCDE-FGHIJ-KLMNO", "use _ or _"),
        ("call 415‑555‑0132 or see MyClinic.CA", "call _ or see _"),
        ("at 14 Acacia Crescent, Goethestraße 12 or PO Box 4471", "at _, _ or _"),
        ("pw ottersong", "pw _"),
        ("passphrase: otter song lamp post. Thanks", "passphrase: _ Thanks"),
        ("export API_KEY=ottersong", "export _"),
        ("api key: ottersong", "api key: _"),
        ("try 0tt3rS0ng! or Otter$ong", "try _ or _"),
        ("sk-live-aBcDeFgHiJkLmNoP works", "_ works"),
        ("my PIN is 4821", "my PIN is _"),
        ("the door code is 4821", "the door code is _"),
        ("card 4111 1111 1111 1111 ok", "card _ ok"),
        ("IBAN GB33 BUKB 2020 1555 5555 55", "IBAN _"),
        ("ring +44 (0)20 7946 0958 or 555-0123", "ring _ or _"),
        ("write to jo@mail.example, please", "write to _ please"),
        ("see https://site.example/a?b and www.site.example or example.com", "see _ and _ or _"),
        ("ssh to 192.0.2.17", "ssh to _"),
        ("I live at 221b Baker Street in town", "I live at _ in town"),
        ("post it to NW1 6XE", "post it to _"),
        ("-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY----- ok", "_ ok"),
    ],
)
def test_secrets_are_masked(text, expected):
    assert mask(text).replace(GAP, "_") == expected


@pytest.mark.parametrize(
    "text",
    [
        "See you at 10:30pm on the 3rd, it costs $4.50",
        "Please pass the salt; the key is under the mat",
        "The R&D mp3 from the 1990s is well-known",
        "a 10 minute drive to the 24-hour COVID-19 clinic",
        "What is the password?",
        "I have 2 more on the way",
        "Donaudampfschifffahrtsgesellschaft",
    ],
)
def test_ordinary_text_is_not(text):
    assert mask(text) == text


@given(st.lists(st.sampled_from(["password", "is", ":", "pin", "12", "3456", "Elm", "Road", "a@b.c", "to", "\n", "x"])))
def test_masking_twice_changes_nothing_more(words):
    text = " ".join(words)
    assert mask(mask(text)) == mask(text)
