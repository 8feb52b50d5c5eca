"""The figures that are shown and plotted, each with its wording."""

from collections.abc import Callable
from typing import NamedTuple

from swiftish.stats.summary import Day, Summary, rates


class Measure(NamedTuple):
    """One figure of a day's typing, with its title."""

    title: str
    of: Callable[[Day], float | None]  # None where there was nothing to measure
    is_share: bool = True  # the others add up over time

    def written(self, value: float | None) -> str:
        return "–" if value is None else f"{value:.0%}" if self.is_share else f"{value:,.0f}"


KEYS_SAVED = Measure("Keys saved", lambda day: rates(day.typing)["keys_saved"])
WORDS_LEARNED = Measure("Words learned", lambda day: day.words or None, is_share=False)
MEASURES = (
    KEYS_SAVED,
    Measure("Next word guessed", lambda day: rates(day.typing)["first_guess"]),
    Measure("Next word on the bar", lambda day: rates(day.typing)["top_three"]),
    WORDS_LEARNED,
)


def figures(summary: Summary) -> list[tuple[str, str]]:
    """The totals, each after its title."""
    total = summary.total
    return [
        *((measure.title, measure.written(measure.of(total))) for measure in MEASURES),
        ("Different words", f"{summary.different_words:,}"),
        ("Words only you know", f"{summary.new_words:,}"),
        ("Messages", f"{total.messages:,}"),
    ]


def most_telling(summary: Summary) -> Measure:
    """The one to plot first: someone who has only imported has saved no keys yet."""
    return KEYS_SAVED if summary.total.typing.characters else WORDS_LEARNED
