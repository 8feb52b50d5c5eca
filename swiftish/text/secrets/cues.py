"""The words for a secret, in every supported language. The lists are model-labelled.

In them `*` stands for any letters, and `_` for the space inside a phrase. Capitals and accents do not count.
"""

import re
from collections.abc import Collection, Iterator
from enum import IntEnum
from functools import cache, lru_cache
from itertools import compress

import regex

from swiftish.text.tokens import GAP, fold

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"  # a secret follows these without a space
_SPELLED = r"[A-Za-z](?:[/.][A-Za-z]\b)+"  # p/w and P.I.N. are one word each
_WORD = regex.compile(rf"(?V1)({_SPELLED}|[\p{{L}}\p{{M}}\p{{N}}--{_UNSPACED}]+|{_UNSPACED}+|{GAP})")
_ASCII_WORD = re.compile(f"({_SPELLED}|[a-z0-9]+)")  # the same, several times as fast


class Strength(IntEnum):
    """How surely a word speaks of a secret."""

    LABEL = 1  # only when a value follows it, as in "token: …"; otherwise an everyday word
    HINT = 2  # often, as "wifi" does
    PASSWORD = 3  # always


_PASSWORDS = {
    "en": """*password* *passwd* pasword* passwrd* passowrd* pswd* psw pw pwd pws *passcode* *passphrase* pass_word*
        pass_code* pass_phrase* seed_phrase* seed_words recovery_phrase* recovery_words secret_phrase* secret_word*
        backup_phrase* my_pin your_pin the_pin pin_number* pincode* pin_code* wifi_code fi_code wifi_key fi_key
        wifi_pass wpa_key network_key security_code security_answer* verification_code recovery_code recovery_codes
        recovery_key backup_code backup_codes door_code door_codes gate_code alarm_code access_code login_code
        unlock_code api_key apikey access_key secret_key private_key license_key licence_key product_key access_token
        auth_token api_token client_secret passkey* codeword* code_word memorable_word security_question maiden_name
        my_seed pword p_word""",
    "ar": """*كلمة_المرور *كلمة_مرور *كلمة_السر *كلمة_سر *كلمه_السر *كلمه_المرور *رقم_السري
        *رمز_السري *رمز_المرور *باسورد* *باسوورد*""",
    "bg mk ru uk": "парол* лозинк* пинкод* пин_код* пін_код* сид_фраз* кодовое_слово",
    "bn": "পাসওয়ার্ড* গোপন_নম্বর",
    "ca es": "contraseñ* contrasenya* contrasenyes mi_clave clave_de_acceso clave_del_wifi frase_semilla mot_de_pas",
    "cs sk": "heslo hesla heslem hesle heslu heslom",
    "da nb sv": "*adgangskode* *kodeord* *passord* *lösenord* lösen lösenet pinkod*",
    "de": "*passwort* *kennwort* geheimzahl* geheimnummer* zugangscode* zugangsdaten wlan_schlüssel",
    "el": "κωδικ* συνθηματικ*",
    "fa ur": "رمز رمزم رمزش رمزت گذرواژه* پسورد* کلمه_عبور پاسورڈ* پاس_ورڈ",
    "fi": "*salasan* tunnusluku* tunnusluvu*",
    "fr": "mot_de_passe mots_de_passe mdp code_pin code_secret code_confidentiel digicode* phrase_secrète",
    "he": "*סיסמ*",
    "hi": "पासवर्ड* कूटशब्द*",
    "hu": "*jelszó* *jelszav*",
    "id ms": "kata_sandi* katasandi* sandinya kata_laluan*",
    "is": "*lykilorð* aðgangsorð* leyninúmer*",
    "it": "parola_d_ordine parola_d_accesso codice_segreto codice_di_accesso",
    "ja zh": "*パスワード* *暗証番号* *密码* *密碼*",  # not supported, but archives hold them
    "ko": "*비밀번호* 비번* 암호* 패스워드*",
    "lt": "slaptažod*",
    "nl": "*wachtwoord* *paswoord* ww toegangscode*",
    "pl": "hasło hasła hasłem haśle haslo hasla haslem",
    "pt": "senha senhas palavra_passe",
    "sh sl": "lozink* zapork* geslo gesla geslom geslu",
    "ta": "கடவுச்சொ* பாஸ்வேர்ட*",
    "tr": "*şifre* şifra šifru parolam* parolan* parolas* parolay*",
    "vi": "mật_khẩu mật_mã",
}
_HINTS = """wifi* wi_fi wlan pin otp 2fa cvv cvc credentials creds wpa* username mnemonic padlock* bearer sshpass
    clave parola parolei parole paroli вайфа* пин пін 와이파이* वाईफाई पिन"""
_LABELS = """pass code codes key token secret seed login combination combo código codice codi cod kod kode koden koodi
    kodas kods koda kóði chiave chave clau clé schlüssel sleutel klucz ключ код קוד הקוד الرمز کد कोड কোড 코드 sandi"""
# "Parola" is a password in Romanian and Turkish, and "parole" in Latvian. In these languages they are only labels.
EVERYDAY = {"en": {"parole"}, "fr": {"parole", "pin"}, "it": {"parola", "parole"}}
_CUES = {Strength.PASSWORD: " ".join(_PASSWORDS.values()), Strength.HINT: _HINTS, Strength.LABEL: _LABELS}


def split(text: str) -> tuple[list[str], list[str]]:
    """The folded words; and the text in pieces, of which those words are every second one."""
    if text.isascii():
        pieces = _ASCII_WORD.split(text.lower())
        words = pieces[1::2]
    else:
        pieces = _WORD.split(text)
        words = [fold(word) for word in pieces[1::2]]
    return " ".join(words).replace("/", "").replace(".", "").split(" ") if words else [], pieces


def is_unspaced(word: str) -> bool:
    """Whether it is in a script without spaces, and so may be a cue and its secret together."""
    return not word.isascii() and regex.match(_UNSPACED, word) is not None


def may_be_in(chunk: str) -> bool:
    """Whether a folded chunk has a cue in it, or the telling word of one that is a phrase."""
    return any(map(_telling_words().has, [chunk] if chunk.isalpha() and chunk.isascii() else split(chunk)[0]))


def find(words: list[str]) -> Iterator[tuple[range, Strength]]:
    """The cues among some folded words: the places of each one's words, and its strength."""
    endings = list(map(_ending_in, words))
    for last in compress(range(len(words)), endings):
        for earlier, strength in endings[last]:
            first = last - len(earlier)
            if first >= 0 and all(map(_matches, earlier, words[first:last], strict=True)):
                yield range(first, last + 1), strength
                break


class _Patterns:
    """Words with wildcards, sorted by how they match, so that a word is tried against all of them at once."""

    def __init__(self, patterns: Collection[str]) -> None:
        self._exact = frozenset(patterns)
        self._starts = tuple(word[:-1] for word in patterns if word[0] != "*" and word[-1] == "*")
        self._inside = re.compile("|".join(word.strip("*") for word in patterns if word[0] == "*"))

    def has(self, word: str) -> bool:
        return word in self._exact or word.startswith(self._starts) or self._inside.search(word) is not None


@lru_cache(maxsize=1 << 15)
def _ending_in(word: str) -> list[tuple[list[str], Strength]]:
    """The other words of each cue that ends in this one, strongest first."""
    if not _last_words().has(word):
        return []
    return [(cue[:-1], strength) for cue, strength in _all_cues() if _matches(cue[-1], word)]


def _matches(pattern: str, word: str) -> bool:
    stem = pattern.strip("*")
    if pattern[0] == "*":
        return stem in word
    return word.startswith(stem) if pattern[-1] == "*" else word == stem


@cache
def _all_cues() -> list[tuple[list[str], Strength]]:
    return [(cue.split("_"), strength) for strength, cues in _CUES.items() for cue in fold(cues).split()]


@cache
def _last_words() -> _Patterns:
    return _Patterns({cue[-1] for cue, _ in _all_cues()})


@cache
def _telling_words() -> _Patterns:
    """A word of each cue. Of a phrase, one that is a cue by itself or else the longest, as the others may be common."""
    single = {cue[0] for cue, _ in _all_cues() if len(cue) == 1}
    return _Patterns({max(cue, key=lambda word: (word in single, len(word))) for cue, _ in _all_cues()})
