"""Why the bar shows what it does."""

from itertools import zip_longest

from swiftish.predict.explain import Candidate, Explanation, OrderCounts, explain
from swiftish.predict.predictor import Predictor
from swiftish.suggest.bar import Bar
from swiftish.ui.widgets.panel import Panel, Span, padded

CANDIDATES = 5
SIDE_BY_SIDE = 56  # columns
# Each source has a pattern as well as a colour, for screens without colours.
_SOURCES = (("English", "▒", "$primary"), ("You", "█", "$success"), ("Neural", "░", "$accent"))


class Inspector(Panel):
    """The candidates beside the counts at each order or, on a narrow screen, above a line of it."""

    explanation = Explanation([], [])
    sources = 2
    BORDER_TITLE = "Why these words"

    def show(self, predictor: Predictor, bar: Bar) -> None:
        self.explanation = Explanation([], [])
        if prediction := bar.prediction:
            is_inside = any(each.edit.stop - each.edit.start > len(bar.typed) > 0 for each in bar.suggestions)
            ids = [] if is_inside else prediction.completions(bar.typed, CANDIDATES)
            others = (prediction.form(id, bar.typed) for id in ids)
            self.explanation = explain(predictor, prediction, [*bar.labels, *others])
        self.sources = 3 if predictor.refiner else 2
        self.redraw()

    def draw(self) -> list[Span]:
        (width, height), counts_by_order = self.size, self.explanation.counts_by_order
        if not counts_by_order:
            return [("Nothing is being predicted here.", "dim")]
        if width < SIDE_BY_SIDE or height <= len(counts_by_order):
            rows = [(f"{row.order}:{_count(row.count)} ", "" if row.count else "dim") for row in counts_by_order]
            lines = [*self._candidates(width)[: height - 1], [("n-grams ", "bold"), *rows]]
        else:
            left = width * 11 // 20 + (self.sources - 2) * 2
            pairs = zip_longest(self._candidates(left), self._orders(width - left - 3))
            lines = [[*(one or [(" " * left, "")]), (" │ ", "$frame"), *other] for one, other in pairs]
        return [span for line in lines for span in [*line, ("\n", "")]]

    def _candidates(self, width: int) -> list[list[Span]]:
        is_wide = width >= 26 + 9 * self.sources
        sources, column = _SOURCES[: self.sources], 9 if is_wide else 5
        room = width - 6 - column * len(sources)
        word = min(14, max(8, room * 3 // 5))
        candidates = sorted(self.explanation.candidates[:CANDIDATES], key=lambda each: -each.probability)
        best = max((candidate.probability for candidate in candidates), default=1)
        titles = [(f"{mark + name[: column if is_wide else 3]:>{column}}", style) for name, mark, style in sources]
        lines = [[(padded("Next word", room) + "     p", "bold"), *titles]]
        for candidate in candidates:
            shares = "".join(f"{share:>{column}.0%}" for share in candidate[2 : 2 + len(sources)])
            meter = _meter(candidate, best, room - word - 1)
            figure = _probability(candidate.probability)
            lines.append([(padded(candidate.word, word) + " ", ""), *meter, (f"{figure:>6}", ""), (shares, "dim")])
        return lines

    def _orders(self, width: int) -> list[list[Span]]:
        room = width - 13
        header = [(padded("n After", room + 2), "bold"), (f"{'You':>5}", "$success"), (f"{'Eng':>6}", "$primary")]
        return [header, *(_order_row(row, room) for row in self.explanation.counts_by_order)]


def _meter(candidate: Candidate, best: float, width: int) -> list[Span]:
    length, done, drawn, spans = width * candidate.probability / best, 0.0, 0, []
    for share, (_, mark, style) in zip(candidate[2:], _SOURCES, strict=True):
        done += share
        spans.append((mark * (round(done * length) - drawn), style))
        drawn = round(done * length)
    return [*spans, (" " * (width - drawn), "")]


def _order_row(row: OrderCounts, room: int) -> list[Span]:
    context = row.context or ("(anything)" if row.order == 1 else "")
    context = context if len(context) <= room else "…" + context[1 - room :]  # its last words matter most
    text = f"{row.order} {padded(context, room)}{_count(row.count):>5}{_count(row.english):>6}"
    return [(text, "" if row.count or row.english else "dim")]


def _probability(p: float) -> str:
    """
    >>> [_probability(p) for p in (1, 0.129, 0.0002, 3e-6)]
    ['100%', '12.9%', '0.02%', '3e-06']
    """
    return f"{p:.0e}" if p < 0.0001 else f"{p:.{0 if p >= 0.9995 else 1 if p >= 0.001 else 2}%}"


def _count(count: float) -> str:
    """
    >>> [_count(n) for n in (0, 0.3, 12, 72547, 2e7)]
    ['–', '0.3', '12', '73k', '20M']
    """
    if count >= 999.5:
        return f"{count / 1e6:.0f}M" if count >= 999_500 else f"{count / 1e3:.0f}k"
    return f"{count:.0f}" if count >= 0.95 else f"{count:.1f}" if count else "–"
