from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from swiftish.personal.tally import Tally
from swiftish.stats.measures import KEYS_SAVED, MEASURES, WORDS_LEARNED
from swiftish.stats.plot import plot
from swiftish.stats.summary import Day

counts = st.integers(0, 10**7)
tallies = st.builds(
    lambda keys, characters, hits: Tally(keys, characters, *sorted(hits)[::-1]),
    counts,
    counts,
    st.tuples(counts, counts, counts),
)
histories = st.dictionaries(
    st.dates(date(1970, 1, 1), date(2040, 1, 1)).map(str), st.builds(Day, tallies, counts, counts)
)


@given(histories, st.sampled_from(MEASURES), st.integers(38, 200), st.integers(3, 40))
def test_any_history_fits(days, measure, width, height):
    chart = plot(days, measure, width, height)
    assert (chart is None) == all(measure.of(day) is None for day in days.values())
    if chart:
        assert len(chart.rows) + 2 == height
        assert max(map(len, [chart.title, chart.dates, *map("".join, chart.rows)])) <= width


def test_a_day_without_typing_is_a_gap():
    days = {"2024-01-01": Day(Tally(8, 10), 1, 2), "2024-01-03": Day(Tally(6, 10), 1, 2)}
    assert plot(days, KEYS_SAVED, 15, 4).rows == [(" 40% ┤", "      ██ "), ("  0% ┤", "██    ██ ")]


def test_words_add_up():
    days = {"2024-01-01": Day(Tally(), 1, 2), "2024-01-03": Day(Tally(), 1, 2)}
    assert plot(days, WORDS_LEARNED, 6, 4).rows == [("4 ┤", "  █"), ("0 ┤", "███")]
