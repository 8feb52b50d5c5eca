"""Base models beside KenLM's, and rescoring a speech recogniser."""

import shutil

from benchmarks import kenlm, speech
from benchmarks.harness import Setup, table


def report(setup: Setup) -> str:
    tables = []
    if setup.kenlm:
        found = kenlm.measure(setup.kenlm, sorted({*setup.files("general"), *setup.files("authors")}))
        header = ["Held-out perplexity: ours", "lmplz's", "Largest gap to `query`: on our ARPA", "On lmplz's"]
        row = [f"{found[name]:.2f}" for name in ("perplexity", "lmplz_perplexity")]
        tables.append(table(header, [row + [f"{found[f'gap_on_{whose}_arpa']:.5f}" for whose in ("our", "their")]]))
    if shutil.which("espeak-ng") and shutil.which("sox"):
        heard = speech.measure()
        rates = [f"{heard[name]:.1f}%" for name in ("wer_recogniser", "wer_rescored", "wer_oracle")]
        tables.append(table(["Word error rate: PocketSphinx", "After `--rescore`", "The best line listed"], [rates]))
    return "".join(tables)
