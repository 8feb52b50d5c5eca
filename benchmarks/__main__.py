"""Measure Swiftish. With --data the figures go into docs/figures.md; on your own text, to standard output."""

import argparse
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import bar, correction, prediction, scale, screen, sizes, toolkit, typist, wide, wrap
from benchmarks.harness import Setup

PAGE = Path(__file__).parent.parent / "docs" / "figures.md"
SECTIONS = {
    "prediction": prediction.beside_peers,
    "neural": prediction.with_transformer,
    "bar": bar.report,
    "typist": typist.report,
    "sizes": sizes.report,
    "languages": prediction.other_languages,
    "space": correction.report,
    "screen": screen.report,
    "wrap": wrap.report,
    "scale": scale.report,
    "wide": wide.report,
    "toolkit": toolkit.report,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=…", description=__doc__)
    parser.add_argument("text", nargs="*", type=Path, help="your own writing, a message a line (default: the personas)")
    parser.add_argument("--data", type=Path, help="a folder laid out as docs/figures.md says")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND", help="an LM Challenge pipe")
    parser.add_argument("--keyboard", action="append", default=[], metavar="NAME=COMMAND", help="another Swiftish")
    parser.add_argument("--kenlm", type=Path, help="the folder that holds lmplz and query")
    parser.add_argument("--corpus", type=Path, help="10 million words to time (default: made up from the text)")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        peers, keyboards = (dict(each.split("=", 1) for each in named) for named in (given.peer, given.keyboard))
        setup = Setup(Path(scratch), given.text, given.data, peers, keyboards, given.kenlm, given.corpus)
        for name in given.only:
            if section := SECTIONS[name](setup):
                print(section, flush=True)
                if given.data and not given.text:
                    replace(name, section)


def replace(name: str, section: str) -> None:
    """The page explains each method; only the tables between its markers are written here."""
    marked = rf"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- /{name} -->)"
    PAGE.write_text(re.sub(marked, lambda _: section, PAGE.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
