import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.text.secrets import Conversation, find_secrets, is_near_secret, mask
from swiftish.text.tokens import GAP


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my password is ottersong", "my password is _"),
        ("Password:ottersong", "Password:_"),
        ("awww.cute see www.cute", "awww.cute see _"),
        ("PASSWORD\nottersong", "PASSWORD\n_"),
        ("password:\n  ottersong\nthanks", "password:\n  _\n_"),
        ('the password for the guest wifi is "otter song"', "the password for the guest wifi is _"),
        ("I changed the password to ottersong", "I changed the password to _"),
        ("the password is probably otter song lamp, ok", "the password is _, ok"),
        ("ottersong is the wifi password", "_ is the wifi password"),
        ("summer is my new password", "_ is my new password"),
        ("I set the password to summer", "I set the password to _"),
        ("the password is let me in", "the password is _"),
        ("Password (work) — open the door", "Password (work) — _"),
        ("**Passcode**: garden", "**Passcode**: _"),
        ("adminPassword: garden", "adminPassword: _"),
        ("wifi: green river house", "wifi: _"),
        ("Login\tottersong\nPassword\tgarden", "Login\t_\nPassword\t_"),
        (
            "you need a password, so when you get there just try otter-house",
            "you need a password, so when you get there just try _",
        ),
        ("seed words: cargo, lava, hint, oven. It is so", "seed words: _. It is so"),
        ("Seed phrase:\n1. cargo\n2. market\n3. oven", "Seed phrase:\n_\n_. _\n_. _"),
        ("so: cargo lava hint oven april crisp you wolf mesh album that zoo ok", "so: _ ok"),
        ("try Sue42! or 77lanterns or Kim7", "try _ or _ or _"),
        ("it is 7 3 0 5, or 73-05, or ७३०५", "it is _, or _, or _"),
        ("73\n05", "_"),
        ("PIN is seven three two one", "PIN is _ _ _ _"),
        ("the code for the shed is ottersong", "the code for the shed is _"),
        ("le code c’est loutrechant", "le code c’est _"),
        ("min kode er oddersang", "min kode er _"),
        ("user jo pass ottersong", "_ jo pass _"),
        ("密码是ottersong", "_"),
        ("4821 is my PIN", "_ is my PIN"),
        ("the code for the front door is 482 113", "the code for the front door is _"),
        ("recovery code: wxyz-abcd", "recovery code: _"),
        ("use sk-proj-abcdefghijklmnop or ABCDE-FGHIJ-KLMNO", "use _ or _"),
        ("call 415‑555‑0132 or see MyClinic.CA", "call _ or see _"),
        ("at 14 Acacia Crescent, Goethestraße 12 or PO Box 4471", "at _ Crescent, _ or _"),
        ("pw ottersong", "pw _"),
        ("p/w ottersong", "p/w _"),
        ("größe P.I.N. ottersong", "_ P.I.N. _"),
        ("try sue7! or K1m! or #al3x", "try _ or _ or _"),
        ("mysql -pottersong shop", "mysql _ shop"),
        ("run db -u jo -h here -p ottersong now", "run db _ now"),
        ("curl --user jo:ottersong now", "curl _ now"),
        ("my 12 words: cargo lava year hint oven april", "my 12 words: _"),
        ("keep these\n1. cargo 2. lava 3. hint 4. oven 5. april 6. crisp\nok", "keep these\n1. _\nok"),
        ("passphrase: otter song lamp post. It is so", "passphrase: _. It is so"),
        ("export API_KEY=ottersong", "_ _"),
        ("api key: ottersong", "api key: _"),
        ("try 0tt3rS0ng! or Otter$ong", "try _ or _"),
        ("sk-live-aBcDeFgHiJkLmNoP works", "_ works"),
        ("my PIN is 4821", "my PIN is _"),
        ("the door code is 4821", "the door code is _"),
        ("card 4111 1111 1111 1111 ok", "card _ ok"),
        ("IBAN GB33 BUKB 2020 1555 5555 55", "IBAN _"),
        ("ring +44 (0)20 7946 0958 or 555-0123", "ring +_ or _"),
        ("write to jo@mail.example, please", "write to _ please"),
        ("see https://site.example/a?b and www.site.example or example.com", "see _ and _ or _"),
        ("ssh to 192.0.2.17", "ssh to _"),
        ("I live at 221b Baker Street in town", "I live at _ Street in town"),
        ("post it to NW1 6XE", "post it to _"),
        (
            "-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----\nis that what you need",
            "_\nis that what you need",
        ),
    ],
)
def test_secrets_are_masked(text, expected):
    assert mask(text).replace(GAP, "_") == expected


@pytest.mark.parametrize(
    "text",
    [
        "See you at 10pm on the 3rd, it costs $45",
        "cu 2nite or 2morrow, b4 the gr8 show",
        "gr8! 3rd! mp3! l8r! 2morrow! at 10pm! any1?",
        "mkdir -p build and git add -u then find -path",
        "Can you install any cargo client stuff?",
        "Cold wind... Bright sun... Fresh flower",
        "She asked for the password form - we are still returning all of them to the same people",
        "the wifi is slow and the router is broken",
        "I forgot the password, so I had to log in the long way",
        "The code reviews in this repository take forever",
        "I have 2 sisters close to Skerrow",
        "Il a pris la parole sous un pin centenaire",
        "go home!But not yet",
        "the cache key in Quillamby is wrong",
        "the token for Skerrow's parser was fine.",
        "well...maybe,maybe...never...anyway...whatever...goodnight",
        "going 2 Leeds 1 st week of May, str 2 work, miss you!xx",
        "Please pass the salt; the key is under the mat",
        "The R&D mp3 from the 90s is well-known",
        "a 10 minute drive to the 24-hour COVID-19 clinic",
        "What is the password?",
        "I have 2 more on the way",
        "Donaudampfschifffahrtsgesellschaft",
    ],
)
def test_ordinary_text_is_not(text):
    assert mask(text) == text


PASSWORD_IN = {
    "ar": "كلمة المرور", "bg": "паролата", "bn": "পাসওয়ার্ড", "ca": "la contrasenya", "cs": "heslo",
    "da": "adgangskoden", "de": "das WLAN-Passwort", "el": "ο κωδικός", "en": "the passphrase", "es": "la contrasena",
    "fa": "رمز عبور", "fi": "salasanani", "fil": "ang password", "fr": "le mot de passe", "he": "הסיסמה",
    "hi": "पासवर्ड", "hu": "a jelszavam", "id": "kata sandinya", "is": "lykilorðið", "it": "la parola d'ordine",
    "ko": "비밀번호는", "lt": "slaptažodis", "lv": "mana parole", "mk": "лозинката", "ms": "kata laluan",
    "nb": "passordet", "nl": "het wifiwachtwoord", "pl": "hasło", "pt": "a senha", "ro": "parola", "ru": "Пароль",
    "sh": "lozinka", "sk": "heslo", "sl": "geslo", "sv": "lösenordet", "ta": "கடவுச்சொல்", "tr": "ŞİFREM",
    "uk": "пароля", "ur": "پاس ورڈ", "vi": "mật khẩu",
}  # fmt: skip


@pytest.mark.parametrize("cue", PASSWORD_IN.values(), ids=PASSWORD_IN)
def test_a_word_for_a_secret_works_in_every_language(cue):
    for secret in "ottersong", "выдрапесня":
        for text, answers in (f"{cue} {secret}", ""), (f"{secret} {cue}", ""), (f"{cue}\n{secret}", ""), (secret, cue):
            assert secret not in mask(text, answers)
    assert is_near_secret(f"{cue}: ott")


@pytest.mark.parametrize(
    "text",
    [
        "Ich habe mein Passwort schon wieder vergessen und kann jetzt nicht arbeiten",
        "Я не знаю пароль, но завтра могу тебе сказать",
        "No tengo la contraseña de la casa de mi madre",
    ],
)
def test_common_words_stay_in_other_languages(text):
    assert mask(text) == text


def conversation(*messages):
    """Those that start with > are someone else's."""
    masking, answers, masked = Conversation(), "", []
    for message in messages:
        if not message.startswith(">"):
            masked.append(masking.mask(message, answers).replace(GAP, "_"))
        answers = message if message.startswith(">") else ""
    return masked


def test_a_cue_reaches_the_next_message_and_no_further():
    assert conversation(">what's the wifi?", "I think it was ottersong", "ask Quillamby") == [
        "I think it was _",
        "ask Quillamby",
    ]
    assert conversation("the password is", ">yes?", "garden")[1] == "_"
    assert conversation("the password is", "let me in")[1] == "_"
    assert conversation(">what is the code for the shed?", "ottersong") == ["_"]
    assert conversation("the code compiles again now", "ask Quillamby")[1] == "ask Quillamby"


def test_an_archive_is_masked_with_hindsight():
    seed = ["1. cargo lava hint", "2.oven april crisp", "you wolf mesh", "album that zoo"]
    masked = Conversation().mask_all(["Noor", *seed, "ask Quillamby", "ottersong", "that is the password"])
    assert masked == ["Noor", GAP, GAP, GAP, GAP, "ask Quillamby", GAP, "that is the password"]


def test_a_cue_reaches_down_a_list_of_short_messages():
    masked = conversation("Seed phrase", "cargo", "market", "oven", "and that is all of it", "ask Quillamby")
    assert masked[1:] == ["_", "_", "_", "and that is all of it", "ask Quillamby"]


@pytest.mark.parametrize(
    ("text", "answers", "expected"),
    [
        ("Password (wifi): ", "", True),
        ("my password, if you need it, is ott", "", True),
        ("token=", "", True),
        ("", "what's the PIN?", True),
        ("a pin", "", False),
        ("this code uses Quill", "", False),
        ("password " + "and so on " * 20, "", False),
        ("", "", False),
    ],
)
def test_where_a_secret_could_be_typed(text, answers, expected):
    assert is_near_secret(text, answers) == expected


@given(st.lists(st.tuples(st.sampled_from("0123456789٣"), st.text(" -./,()\n\u00a0", max_size=4)), min_size=3))
def test_no_three_digits_in_a_row_are_kept(digits):
    number = "".join(digit + space for digit, space in digits)
    assert not any(map(str.isdecimal, mask(f"it is {number} now")))


@given(st.text(), st.sampled_from(["", "password", "pin:", "key is"]), st.text())
def test_secrets_lie_within_any_text(before, cue, after):
    text = f"{before} {cue}{after}"
    assert all(0 <= start < stop <= len(text) for start, stop in find_secrets(text, answers=text))


@given(st.lists(st.sampled_from(["password", "is", ":", "pin", "12", "3456", "Elm", "Road", "a@b.c", "to", "\n", "x"])))
def test_masking_twice_changes_nothing_more(words):
    text = " ".join(words)
    assert mask(mask(text)) == mask(text)


PIECES = [
    "password",
    "pin?",
    "is",
    "4",
    "Sue42",
    "x@y.org",
    "zebra",
    "\u00a0",
    "\n",
    "cargo lava hint oven mesh zoo",
    "-",
]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map(" ".join)))
def test_many_messages_are_masked_as_a_few_are(monkeypatch, texts):
    few = Conversation().mask_all(texts)
    monkeypatch.setattr("swiftish.text.secrets._FEW", 0)
    assert Conversation().mask_all(texts) == few
