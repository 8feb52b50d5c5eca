"""Word error rate before and after `swiftish score --rescore`, on PocketSphinx's n-best lists for synthetic speech.

    python benchmarks/speech.py [OPTION FOR SWIFTISH SCORE...]

It needs espeak-ng, sox and the pocketsphinx package. The sentences are model-written.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from pocketsphinx import Decoder
from rapidfuzz.distance import Levenshtein

SENTENCES = Path(__file__).with_name("speech_sentences.txt")
VOICE = ("-v", "en-us+klatt", "-s", "140")

Hypotheses = list[tuple[str, int]]  # with their scores
Heard = tuple[str, Hypotheses]  # the recogniser's own choice, and its n-best list


def measure(sentences: Path = SENTENCES, options: Sequence[str] = (), depth: int = 100) -> dict[str, float]:
    """Per cent of words wrong in each way of choosing.

    PocketSphinx's list often lacks its own first choice, so `wer_rescored` is of the list with that added, at its top
    score. The two `list` figures are without it. The oracle knows what was said.
    """
    said = sentences.read_text("utf-8").splitlines()
    decoder = Decoder(samprate=16000, loglevel="FATAL")
    return compare(said, [hear(decoder, speak(sentence), depth) for sentence in said], options)


def compare(said: list[str], heard: list[Heard], options: Sequence[str]) -> dict[str, float]:
    lists = [hypotheses for _, hypotheses in heard]
    whole = [[(own, max(score for _, score in hypotheses)), *hypotheses] for own, hypotheses in heard]
    choices = {
        "wer_recogniser": [[own] for own, _ in heard],
        "wer_rescored": [[line] for line in rescored(whole, options)],
        "wer_list_top": [[max(hypotheses, key=itemgetter(1))[0]] for hypotheses in lists],
        "wer_list_rescored": [[line] for line in rescored(lists, options)],
        "wer_oracle": [[text for text, _ in hypotheses] for hypotheses in whole],
    }
    words = sum(len(sentence.split()) for sentence in said)
    return {"words": words} | {
        name: 100
        * sum(min(errors(truth, text) for text in texts) for truth, texts in zip(said, each, strict=True))
        / words
        for name, each in choices.items()
    }


def rescored(lists: list[Hypotheses], options: Sequence[str]) -> list[str]:
    text = "\n".join("".join(f"{words} {score}\n" for words, score in hypotheses) for hypotheses in lists)
    command = [Path(sys.executable).with_name("swiftish"), "score", "--rescore", *options]
    with TemporaryDirectory() as home:
        output = subprocess.check_output(command, input=text, text=True, env=os.environ | {"SWIFTISH_HOME": home})
    return output.splitlines()


def errors(truth: str, text: str) -> int:
    return Levenshtein.distance(truth.split(), text.split())


def speak(sentence: str) -> bytes:
    """16-bit samples at 16 kHz, with some silence around them."""
    wave = subprocess.check_output(["espeak-ng", *VOICE, "--stdout", sentence])
    convert = ["sox", "-R", "-V1", "-t", "wav", "-", "-t", "raw", "-r", "16000", "-", "pad", "0.3", "0.3"]
    return subprocess.check_output(convert, input=wave)


def hear(decoder: Decoder, samples: bytes, depth: int) -> Heard:
    """The scores are the whole numbers that PocketSphinx writes in its n-best files."""
    decoder.start_utt()
    decoder.process_raw(samples, full_utt=True)
    decoder.end_utt()
    own = decoder.hyp().hypstr
    return own, [(each.hypstr, decoder.logmath.log(each.score)) for each in islice(decoder.nbest(), depth) if each]


if __name__ == "__main__":
    print(json.dumps(measure(options=sys.argv[1:])))
