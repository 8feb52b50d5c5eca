"""`swiftish learn`: learn from mail, chats, commits and notes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path

import click

from swiftish import paths
from swiftish.archives import importing, sources
from swiftish.archives.importing import Report, Survey
from swiftish.archives.message import Message, Unrecognised
from swiftish.archives.writers import Participants
from swiftish.cli.learn_dialogue import Summary, settle_writers
from swiftish.errors import SwiftishError
from swiftish.personal.identities import identified
from swiftish.personal.importing import Importer, Learned
from swiftish.personal.profile import Profile
from swiftish.personal.transfer import exported_messages, restore
from swiftish.text.display import printable
from swiftish.text.tokens import GAP

_DATES = ["%Y-%m-%d", "%Y-%m", "%Y", "%Y/%m/%d", "%d.%m.%Y", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M"]


@click.command()
@click.argument("archives", metavar="PATH...", type=click.Path(path_type=Path, readable=False), nargs=-1)
@click.option("--me", metavar="WHO", multiple=True, help="Your name or address in the archives. Repeatable.")
@click.option("--since", metavar="DATE", type=click.DateTime(_DATES), help="Leave out messages before YYYY-MM-DD.")
@click.option("--dry-run", is_flag=True, help="Print what would be learned; store nothing.")
def command(archives: Sequence[Path], me: Sequence[str], since: datetime | None, dry_run: bool) -> None:
    """Learn what you wrote in your mail, SMS, chats, commits and notes. A PATH is a file or a folder; - is stdin.

    Reads mbox (also in Gmail Takeout's zip or tgz), Maildir, .eml, SMS Backup & Restore XML, Apple's chat.db,
    WhatsApp and Telegram exports, git repositories, text, Markdown, and Swiftish's own export.
    """
    if not archives and sys.stdin.isatty():
        raise SwiftishError("nothing to learn from; name a file or a folder, as in: swiftish learn takeout.zip")
    learn_paths(archives or [sources.STDIN], None if dry_run else paths.home(), me, since)


def learn_paths(
    archives: Sequence[Path], home: Path | None, me: Sequence[str] = (), since: datetime | None = None
) -> None:
    """Import into the profile folder `home`, with the question, the progress bar and the summary.

    With no `home` it is a dry run. If any file fails, raises SwiftishError once the others are learned.
    """
    summary = Summary()
    with ExitStack() as cleanup:
        surveys = _survey(archives, cleanup, summary)
        summary.notes += settle_writers(surveys, me)
        profile = cleanup.enter_context(Profile(home)) if home and surveys else None
        importer = Importer(profile.store, profile.base) if profile else None
        try:
            _read(surveys, importer, since.timestamp() if since else None, summary)
        except KeyboardInterrupt:
            summary.notes.append("Stopped. What is counted above is kept; run the same command to learn the rest.")
            summary.show(profile.path if profile else None)
            raise
        finally:
            if profile and importer:
                _index(profile, importer, summary)
        summary.show(profile.path if profile else None)
    summary.raise_failures()


def read_paths(archives: Sequence[Path], me: Sequence[str]) -> list[str]:
    """The user's own messages, oldest first, for a command that stores nothing."""
    summary, found = Summary(), list[Message]()
    with ExitStack() as cleanup:
        surveys = _survey(archives, cleanup, summary)
        settle_writers(surveys, me)
        for survey in surveys:
            with _noting_failure(survey.source, summary):
                found += _messages(survey, None, lambda size: None)
    summary.raise_failures()
    return [message.text for message in sorted(found, key=lambda message: message.time or 0)]


def _survey(archives: Sequence[Path], cleanup: ExitStack, summary: Summary) -> list[Survey]:
    found = list(sources.find(archives, cleanup))
    surveys, all_mail = [], Participants()
    with _progress("Looking", sum(source.size for source in found)) as report:
        for source in found:
            with _noting_failure(source, summary):
                surveys.append(importing.survey(source, all_mail, report))
    useful = [survey.source.path for survey in surveys] + [source.path for source, _ in summary.failures]
    for folder in archives:
        if folder.is_dir() and not any(path.resolve().is_relative_to(folder.resolve()) for path in useful):
            summary.failures.append((sources.Source(folder, folder), importing.NOTHING))
    return surveys


def _read(surveys: list[Survey], importer: Importer | None, since: float | None, summary: Summary) -> None:
    shown = importer is not None or not sys.stdout.isatty()  # a dry run's lines would run through the bar
    with _progress("Learning", sum(survey.source.size for survey in surveys), shown) as report:
        for survey in surveys:
            with _noting_failure(survey.source, summary):
                summary.add(survey, _take(survey, importer, since, report, survey is surveys[-1]))


def _take(survey: Survey, importer: Importer | None, since: float | None, report: Report, is_last: bool) -> Learned:
    if not importer:
        return _print(_messages(survey, since, report))
    messages = importing.own_messages(survey, since, report)
    if exports := importing.exports(survey):
        return restore(importer, exports, partial(survey.is_recent, since=since), survey.source.name, messages)
    return importer.add(survey.source.name, messages, is_last=is_last)


def _messages(survey: Survey, since: float | None, report: Report) -> Iterator[Message]:
    exported = chain.from_iterable(map(exported_messages, importing.exports(survey)))
    yield from filter(partial(survey.is_recent, since=since), exported)
    yield from importing.own_messages(survey, since, report)


def _index(profile: Profile, importer: Importer, summary: Summary) -> None:
    try:
        with _progress("Indexing", None):
            profile.reindex(importer.counting)
    except SwiftishError as error:  # the messages are stored all the same, and the summary must say so
        summary.errors.append(str(error))


def _print(messages: Iterator[Message]) -> Learned:
    distinct = {identity: text for identity, _, text in identified(messages)}  # all, or none
    lines = [line for text in distinct.values() if (line := " ".join(text.split())).strip(GAP + " ")]
    sys.stdout.buffer.writelines(f"{printable(line)}\n".encode() for line in lines)
    sys.stdout.buffer.flush()
    return Learned(len(lines), sum(line.count(" ") + 1 for line in lines), 0, len(distinct) - len(lines))


@contextmanager
def _noting_failure(source: sources.Source, summary: Summary) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except sources.PROBLEMS as problem:
        if isinstance(problem, Unrecognised) and source.path != source.root:
            summary.other_files += 1
        else:
            summary.failures.append((source, sources.explain(problem)))


@contextmanager
def _progress(doing: str, total: int | None, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """A bar on the terminal, if there is one, and the function that moves it on."""
    if not (shown and sys.stderr.isatty()):
        yield lambda size: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=total or None)
        yield lambda size: bar.advance(task, size)
