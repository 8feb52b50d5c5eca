"""SmolLM2 writes everyday English, and tells at every token what else it might have written."""

import random
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from wordfreq import zipf_frequency

from corpora.english.transformer import MODEL, Transformer
from swiftish.paths import replacing
from swiftish.text.tokens import NUMBER, START

BATCH, LENGTH, CHOICES, TEMPERATURE, PROMPT = 256, 40, 64, 0.9, 150

# How often each kind of text is asked for. A file holds a title, then the examples that prompts are drawn from.
KINDS = {
    "texts": 4,
    "chat": 3,
    "work": 4,
    "letters": 3,
    "personal": 2,
    "posts": 3,
    "talk": 2,
    "forum": 1,
    "computers": 1,
}


def tokenizer() -> Tokenizer:
    return Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))


def pieces() -> list[str]:
    """The text of each token."""
    tokens = tokenizer()
    return tokens.decode_batch([[id] for id in range(tokens.get_vocab_size())])


def can_write(forms: list[str]) -> list[bool]:
    """Whether each word's tokens are all among those that the teacher is held to."""
    allowed = set(_allowed())
    return [allowed.issuperset(tokens) for tokens in _spelled(forms)]


def embeddings(forms: list[str]) -> Tensor:
    """What the teacher makes of each word, along the directions in which the first few thousand differ most."""
    table = load_file(hf_hub_download(MODEL, "model.safetensors"))["model.embed_tokens.weight"]
    vectors = torch.stack([table[tokens].float().mean(0) for tokens in _spelled(forms)])
    vectors -= vectors.mean(0)
    vectors = vectors @ torch.linalg.eigh(vectors[:4000].T.cov()).eigenvectors[:, -256:]
    return vectors / vectors.std()


def prompt(seed: int) -> str:
    chance = random.Random(seed)
    [kind] = chance.choices(list(KINDS), list(KINDS.values()))
    title, *examples = (Path(__file__).parent / "prompts" / f"{kind}.txt").read_text("utf-8").splitlines()
    text = f"{title}\n"
    for example in chance.sample(examples, len(examples)):
        if len(text) < 4 * PROMPT:
            text += f"{example}\n"
    return text


class Teacher:
    """The transformer that writes the text which the built-in model learns from."""

    def __init__(self) -> None:
        self.allowed = torch.tensor(_allowed())
        self.model, self.tokenizer = Transformer(self.allowed, BATCH, LENGTH), tokenizer()

    @torch.no_grad()
    def write(self, seed: int) -> dict[str, np.ndarray]:
        """A batch of continuations of one prompt, with the likeliest choices for each token and their chances."""
        torch.manual_seed(seed)
        *start, newline = self.tokenizer.encode(prompt(seed)).ids
        self.model.read(start)
        tokens, steps = torch.full((BATCH,), newline), []
        for step in range(LENGTH):
            chances, totals = _weigh(self.model.step(tokens, step))
            chances, choices = chances.topk(CHOICES)
            tokens = self.allowed[torch.searchsorted(totals, torch.rand(BATCH, 1) * totals[:, -1:])[:, 0]]
            steps.append((tokens.to(torch.uint16), self.allowed[choices].to(torch.uint16), chances.half()))
        columns = [np.stack(column, axis=1) for column in zip(*steps, strict=True)]
        return dict(zip(("tokens", "choices", "chances"), columns, strict=True))


@torch.compile
def _weigh(logits: Tensor) -> tuple[Tensor, Tensor]:
    """The chances, and the running totals of the slightly sharper ones that are sampled from."""
    return logits.softmax(1), (logits / TEMPERATURE).softmax(1).cumsum(1)


def _spelled(forms: list[str]) -> list[list[int]]:
    texts = [f" {form}" if form[0].isalpha() else {NUMBER: "2", START: "\n"}.get(form, form) for form in forms]
    return [tokens.ids for tokens in tokenizer().encode_batch(texts)]


def _allowed() -> list[int]:
    return [id for id, piece in enumerate(pieces()) if _is_everyday(id, piece)]


def _is_everyday(id: int, piece: str) -> bool:
    """Leaving out code, markup and rare words keeps the text on course, and the output layer small."""
    word = piece.removeprefix(" ")
    if word.isascii() and word.isalpha():
        return id < 2500 or zipf_frequency(word, "en") >= (3.9 if word.islower() and word != piece else 4.7)
    marks = ["\n", " ", " -", " (", " $", " :)", "...", "!!", *"0123456789.,?!:-)'"]
    return piece in marks or piece in ("'s", "'t", "'m", "'re", "'ve", "'ll", "'d")


def lessons(cache: Path, batches: int) -> list[Path]:
    """The files of this many batches. Those not yet in the cache are written."""
    cache.mkdir(parents=True, exist_ok=True)
    paths, teacher = [cache / f"{seed:05}.npz" for seed in range(batches)], Teacher()
    for seed, path in enumerate(paths):
        if not path.exists():
            with replacing(path, 0o644) as file:
                np.savez(file, **teacher.write(seed))
    return paths
