import pytest

from swiftish import settings
from swiftish.errors import SwiftishError


def write(home, text, encoding="utf-8"):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_bytes(text.encode(encoding))


def test_an_update_keeps_comments_and_other_settings(home):
    write(home, '# mine\r\nspace = "plain"\r\n[shortcuts]\r\nomw = "on my way"\r\n', "utf-8-sig")
    settings.update(home, auto_capitals=True)
    assert settings.load(home) == settings.Settings("plain", auto_capitals=True, shortcuts={"omw": "on my way"})
    assert "# mine" in (home / "settings.toml").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('space = "guess"', 'space = \'guess\' is not allowed; use "predict", "complete", "correct" or "plain"'),
        ("ignore_repeats_ms = true", "ignore_repeats_ms = True is not allowed; use a whole number"),
        ("spaec = 1", "there is no setting 'spaec'; the settings are space, "),
        ("space = ", "not valid TOML"),
    ],
)
def test_a_wrong_setting_names_the_file_the_key_and_what_is_allowed(home, text, message):
    write(home, text)
    with pytest.raises(SwiftishError) as error:
        settings.load(home)
    assert str(home / "settings.toml") in str(error.value)
    assert message in str(error.value)
