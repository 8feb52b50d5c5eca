import unicodedata


def test_eval_types_the_same_whatever_the_spaces_and_accents(swiftish, save):
    text = "see you at the café\nthe café is open\n" * 3
    odd = unicodedata.normalize("NFD", text).replace(" ", "\xa0")
    plain, other = (swiftish("eval", "--json", save(name, each)).stdout for name, each in [("a", text), ("b", odd)])
    assert '"words": 27' in plain
    assert other == plain


def test_score_skips_an_empty_sentence(swiftish):
    assert [line.split("\t")[-1] for line in swiftish("score", "a", "").stdout.splitlines()] == ["a"]
