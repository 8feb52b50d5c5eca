"""Fetches, converts and checks a model, and keeps an installed one fit to run."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from swiftish.errors import SwiftishError
from swiftish.neural import catalogue, files
from swiftish.neural.catalogue import ModelSpec
from swiftish.neural.files import PUBLISHED, TOKENIZER

STEPS = {"Downloading": (0, 85), "Converting": (85, 95), "Checking": (95, 100)}  # from and to, in percent
ROOM = 3.1  # times the download: it, the converted model and the compacted one are all there for a moment


class Progress:
    """Reports the step and a percentage of the whole install, which only rises, even if a download starts again."""

    def __init__(self, report: Callable[[str, int], object]) -> None:
        self._report, self._percent = report, -1

    def __call__(self, step: str, fraction: float) -> None:
        start, end = STEPS[step]
        if (percent := int(start + fraction * (end - start))) > self._percent:
            self._percent = percent
            self._report(step, percent)


def describe(spec: ModelSpec) -> str:
    return f"{spec.title} (Apache-2.0): {spec.megabytes} MB from huggingface.co/{spec.repository} ({spec.summary})"


def install(
    spec: ModelSpec, source: Path | None = None, progress: Callable[[str, int], object] = lambda step, percent: None
) -> None:
    """Make `spec` the active model, from the hub or a folder of its files. It appears whole or not at all."""
    catalogue.require_extra()
    from filelock import FileLock, Timeout

    try:
        catalogue.root().mkdir(parents=True, exist_ok=True)
        with FileLock(catalogue.root() / "install.lock", blocking=False):
            if not files.intact(spec.folder):
                _build(spec, source, Progress(progress))
            catalogue.activate(spec)
    except Timeout:
        raise SwiftishError("another install is under way; let it finish first") from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause = f"the disk is full, and the install needs {ROOM * spec.megabytes:.0f} MB; free some space or"
        else:
            cause = f"{error.strerror};"
        raise SwiftishError(f"cannot install into {catalogue.root()}: {cause} set SWIFTISH_MODELS") from error


def ready() -> ModelSpec:
    """The active model, once it is certain that it can be run."""
    spec = catalogue.required()
    with suppress(Exception):  # with no room or no leave to write, it still runs, in more memory
        _compact_in_place(spec.folder.resolve())
    if not files.intact(spec.folder):
        raise SwiftishError(f"{spec.title} is damaged or out of date; run `swiftish neural install --size {spec.name}`")
    return spec


def identify(folder: Path) -> ModelSpec:
    """Which model's published files are in this folder."""
    wanted = f"{PUBLISHED} and {TOKENIZER} from huggingface.co/{catalogue.DEFAULT.repository}"
    for name in PUBLISHED, TOKENIZER:
        if not (folder / name).is_file() or not os.access(folder / name, os.R_OK):
            raise SwiftishError(f"cannot read {folder / name}; name a folder that holds {wanted}")
    digest = files.sha256(folder / PUBLISHED)
    for spec in catalogue.MODELS.values():
        if spec.sha256 == digest:
            return spec
    raise SwiftishError(f"{folder / PUBLISHED} is incomplete, damaged or another model; fetch {wanted}")


def _build(spec: ModelSpec, source: Path | None, progress: Progress) -> None:
    progress("Converting" if source else "Downloading", 0)
    from swiftish.neural import hub
    from swiftish.neural.compact import compact
    from swiftish.neural.convert import convert

    with _scratch(spec.folder, "download") as download, _scratch(spec.folder, "plain") as plain:
        _require_room(plain, (ROOM - bool(source)) * spec.megabytes * 1e6)
        if not source:
            hub.fetch(spec, download, lambda fraction: progress("Downloading", fraction))
        with _replacing(spec.folder) as staging:
            shutil.copyfile((source or download) / TOKENIZER, staging / TOKENIZER)
            with _checked(spec):
                convert(source or download, plain, lambda fraction: progress("Converting", fraction))
                compact(plain, staging)
                progress("Checking", 0.3)
                _count_to_five(staging)
    progress("Checking", 1)


def _compact_in_place(folder: Path) -> None:
    """For a model from before weights were shared, or one that another release of ONNX Runtime prepacked."""
    from filelock import FileLock

    from swiftish.neural import runtime

    if runtime.is_prepacked(folder):
        return
    from swiftish.neural.compact import compact

    with FileLock(folder.with_suffix(".lock")):  # whoever starts meanwhile waits here, and so never sees the swap
        if not runtime.is_prepacked(folder) and files.intact(folder):
            _require_room(folder, 2 * (folder / files.WEIGHTS).stat().st_size)
            with _replacing(folder) as staging:
                shutil.copyfile(folder / TOKENIZER, staging / TOKENIZER)
                compact(folder, staging)
                _count_to_five(staging)


def _require_room(folder: Path, size: float) -> None:
    if shutil.disk_usage(folder).free < size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@contextmanager
def _scratch(folder: Path, purpose: str) -> Iterator[Path]:
    """An empty folder beside this one, for as long as the block lasts."""
    scratch = folder.with_suffix(f".{purpose}")
    shutil.rmtree(scratch, ignore_errors=True)  # of a process that was killed
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _replacing(folder: Path) -> Iterator[Path]:
    """A folder to fill, which is then sealed and takes this one's place."""
    with _scratch(folder, "partial") as staging, _scratch(folder, "old") as old:
        yield staging
        files.seal(staging)
        if folder.exists():
            folder.rename(old / folder.name)
        staging.rename(folder)


@contextmanager
def _checked(spec: ModelSpec) -> Iterator[None]:
    try:
        yield
    except SwiftishError, OSError:
        raise
    except Exception as error:  # the libraries raise plain Exceptions
        raise SwiftishError(
            f"{spec.title} failed its check; fetch its .json files again, or run pip install -U onnxruntime tokenizers"
        ) from error


def _count_to_five(folder: Path) -> None:
    """A model that can count has the right tokenizer, and runs properly on this processor."""
    from swiftish.neural.runner import Runner
    from swiftish.neural.runtime import open_session
    from swiftish.neural.tokenizer import Tokenizer

    *prompt, answer = Tokenizer(folder).encode("One, two, three, four, five")
    if Runner(open_session(folder), len(prompt)).read(prompt).argmax() != answer:
        raise ValueError("it cannot count")
