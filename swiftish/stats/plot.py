"""A measure over time, as a bar chart in text."""

import math
from collections.abc import Mapping
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from swiftish.stats.measures import Measure
from swiftish.stats.summary import Day, add_up

_EIGHTHS = " ▁▂▃▄▅▆▇█"
WIDEST_BAR = 6


class Plot(NamedTuple):
    """A measure over time, ready to be drawn."""

    title: str
    rows: list[tuple[str, str]]  # from the top: the scale, then the bars
    dates: str  # under them


def plot(days: Mapping[str, Day], measure: Measure, width: int, height: int) -> Plot | None:
    """Within this many cells, title and dates included. None if the measure has no value yet."""
    measured = {date.fromisoformat(iso): day for iso, day in days.items() if measure.of(day) is not None}
    if not measured:
        return None
    first, last = min(measured), max(measured)
    margin = len("100%" if measure.is_share else measure.written(measure.of(add_up(measured.values()))))
    room, span = max(1, width - margin - 2), (last - first).days + 1
    days_a_bar = math.ceil(span / room)
    periods: list[list[Day]] = [[] for _ in range(math.ceil(span / days_a_bar))]
    for when, day in measured.items():
        periods[(when - first).days // days_a_bar].append(day)
    values = [measure.of(add_up(period)) if period else None for period in periods]
    if not measure.is_share:
        values = list(accumulate(value or 0 for value in values))
    top = max(value or 0 for value in values)
    top = max(1, math.ceil(top * 10)) / 10 if measure.is_share else top

    bars = _bars(values, top, min(room, WIDEST_BAR * len(values)), max(1, height - 2))
    labels = {len(bars) - 1: measure.written(0), 0: measure.written(top)}
    rows = [(f"{labels.get(y, ''):>{margin}} {'┤' if y in labels else '│'}", row) for y, row in enumerate(bars)]
    dates = f"{first} {last.isoformat():>{max(0, len(bars[0]) - 11)}}" if span > 1 else str(first)
    period = "in all" if not measure.is_share else "by day" if days_a_bar == 1 else f"by {days_a_bar} days"
    return Plot(f"{measure.title}, {period}", rows, " " * (margin + 2) + dates)


def _bars(values: list[float | None], top: float, width: int, height: int) -> list[str]:
    """A value of nothing still shows, to tell it from a day without any.

    >>> _bars([0, None, 3, 4], top=4, width=4, height=2)
    ['  ▄█', '▁ ██']
    """
    eighths = [0 if value is None else max(1, round(8 * height * value / top)) for value in values]
    if (each := width // len(values)) > 2:  # there is room for a gap after each
        columns = [column for filled in eighths for column in [filled] * (each - 1) + [0]]
    else:
        columns = [eighths[x * len(values) // width] for x in range(width)]
    return ["".join(_EIGHTHS[min(8, max(0, filled - 8 * y))] for filled in columns) for y in reversed(range(height))]
