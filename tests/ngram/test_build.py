"""`swiftish ngram build` and `export`, and finding what they made."""

import gzip

import pytest

from swiftish import Engine, Table, read_arpa, settings
from swiftish.ngram import catalogue
from swiftish.ngram.building import books

TEXT = "The quokka naps in the shade.\nThe quokka naps at noon.\nThe quokka eats the damn leaves.\n"
VERSION_2 = "hot tea\t1900\t50\t3\nhot tea\t2000\t40\t3\nhot_ADJ tea\t2000\t40\t3\nhot soup\t2000\t60\t9\n"
VERSION_3 = "hot tea\t1900,50,3\t2000,40,3\nhot_ADJ tea\t2000,40,3\nhot soup\t2000,60,9\n"


@pytest.fixture
def build(run, tmp_path):
    def build(content, *options, name="source"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return run("ngram", "build", name, "-o", "mine", *options)

    return build


def best_after(text):
    with Engine(model="mine") as engine:
        return engine.suggest(text)[0]


@pytest.mark.parametrize("content", [TEXT, gzip.compress(TEXT.encode()), TEXT.replace("\n", "\r\n").encode("utf-16")])
def test_a_model_from_text_predicts(build, content):
    assert "3-grams" in build(content).out
    assert best_after("the quokka ") == "naps"


def test_the_setting_chooses_it_too(build, home):
    build(TEXT)
    settings.update(home, model="mine")
    with Engine() as engine:
        assert engine.suggest("the ")[0] == "quokka"


@pytest.mark.parametrize("rows", [VERSION_2, VERSION_3])
@pytest.mark.parametrize(("since", "best"), [(0, "tea"), (1950, "soup")])
def test_google_books(build, rows, since, best):
    build(gzip.compress(rows.encode()), "--since", since)
    assert best_after("hot ") == best


def test_counts_keep_the_commonest_rows_and_rejoin_clitics():
    vocabulary = books.estimate([("rare", 1), ("it 's", 5), ("_START_ Go", 9), ("'s", 7)], most=3).vocabulary
    assert set(vocabulary.keys) == {"<s>", "</s>", "<unk>", "it's", "go"}


def test_arpa_in_and_out(build, run, arpa, tmp_path):
    build(gzip.compress(arpa.replace("\n", "\r").encode()))
    assert best_after("hot ") == "tea"
    written = run("ngram", "export", "mine").out
    assert "-0.1\t<s> hot tea\n" in written
    run("ngram", "export", "--model", "mine", "-o", "out.arpa.gz")
    assert gzip.decompress((tmp_path / "out.arpa.gz").read_bytes()).decode() == written
    assert "--force" in run("ngram", "export", "mine", "-o", "out.arpa.gz").failure


def test_only_a_personal_export_holds_the_users_words(build, run, tmp_path):
    build(TEXT)
    assert "nothing has been learned" in run("ngram", "export", "mine", "--personal").failure
    with Engine(model="mine") as engine:
        engine.learn("Feed the wombat, please.")
    assert "wombat" not in run("ngram", "export", "mine").out
    run("ngram", "export", "mine", "--personal", "-o", "me.arpa")
    table = read_arpa((tmp_path / "me.arpa").read_bytes().splitlines())
    assert table.trie.find([table.vocabulary.id(word) for word in ("the", "wombat", "please")]) is not None
    assert table.vocabulary.id("quokka") is not None
    assert (tmp_path / "me.arpa").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", [], "no text"),
        (bytes(range(256)) * 9, [], "not text"),
        (gzip.compress(TEXT.encode())[:-9], [], "unfinished gzip"),
        (VERSION_2 + "hot milk\t2000\tmany\t1\n", [], "source, line 5"),
        ("\\data\\\nngram 1=99999999\n", [], "line 2: more than"),
        (TEXT * 2000, ["--memory", 0.001], "raise --memory"),
    ],
    ids=["empty", "binary", "cut", "counts", "huge ARPA", "huge text"],
)
def test_bad_sources_are_explained_and_leave_nothing(build, content, options, cause):
    assert cause in build(content, *options).failure
    assert catalogue.names() == ["english"]


def test_a_model_is_not_replaced_unasked(build):
    build(TEXT)
    assert "--force" in build("other words").failure
    assert not build("other words", "--force").failure


def test_an_unknown_model_lists_the_others(build, run):
    build(TEXT)
    assert "english, mine" in run("score", "--model", "yours", "hello").failure


@pytest.mark.parametrize(
    ("text", "options", "codes"),
    [(TEXT, [], ["en"]), ("Der Hund schläft.", [], ["und"]), ("Der Hund schläft.", ["--language", "DE"], ["de"])],
)
def test_it_knows_whether_it_is_english(build, text, options, codes):
    build(text, *options)
    assert Table.load(catalogue.find("mine", [])).metadata["languages"] == codes


@pytest.mark.parametrize("stray", [b"\x92", b"\xe9", b"\xff", b"\x81", b"\xc3"])
def test_one_stray_byte_leaves_utf8_as_it_is(build, run, stray):
    assert not build("Schöne Grüße aus Köln.\n".encode() * 3 + b"und " + stray + b" so\n").failure
    assert best_after("schöne ") == "Grüße"
    assert run("ngram", "predict", "--corpus", "source", "Grüße aus").out.lower() == "grüße aus köln\n"


def test_the_manuals_way_to_give_a_language_phrases(build):
    assert not build("Ci vediamo domani.\nCi vediamo domani sera.\nGrazie mille!\n", "--language", "it").failure
    with Engine(model="mine") as engine:
        assert engine.suggest("ci vediamo ")[0] == "domani"
        assert engine.predictor.predict("grazie ").has_phrases
