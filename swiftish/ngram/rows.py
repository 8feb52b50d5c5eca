"""Tells a file of counts from prose, and its title from its rows."""

import re

# Loosely, so that rows with the wrong separator or kind of number get an error, and are not counted as prose.
_ENDS_IN_A_COUNT = re.compile(r'[\t,;]"?\d[\d.,eE+\s]*"?\s*$')
_HAS_COLUMNS = re.compile(r"\t\s*(?!\W*(?:match.)?(?:count|freq|year))\S", re.IGNORECASE)


def is_counts(text: str) -> bool:
    """Whether it starts mostly with rows that end in a number."""
    lines = [line for line in text[:50_000].splitlines() if line.strip()]
    return 2 * sum(1 for line in lines if _ENDS_IN_A_COUNT.search(line[-40:])) >= len(lines) > 0


def is_title(line: str) -> bool:
    r"""Whether a line above the first row may be skipped.

    >>> [is_title(line) for line in ("My counts", "n-gram\tcount", "I am\tmany", "I am;2")]
    [True, True, False, False]
    """
    return not _ENDS_IN_A_COUNT.search(line[-40:]) and not _HAS_COLUMNS.search("\t".join(line.split("\t")[:2]))
